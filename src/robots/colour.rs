//! The robots' colours, and whose the goal is.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use crate::{Error, Result};

/// A robot of the boxed game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase", try_from = "String")]
pub enum Colour {
    /// A in a drawing.
    Red,
    /// B.
    Blue,
    /// C.
    Green,
    /// D.
    Yellow,
    /// E, the fifth robot. Some editions have it in black, so `black` and `grey` name it too.
    Silver,
}

impl Colour {
    /// All five, in the order that robots get them if a board names none.
    pub const ALL: [Self; 5] = [Self::Red, Self::Blue, Self::Green, Self::Yellow, Self::Silver];

    /// What stands for the robot in a drawing and in a picture.
    pub fn letter(self) -> char {
        char::from(b'A' + self as u8)
    }

    fn name(self) -> &'static str {
        ["red", "blue", "green", "yellow", "silver"][self as usize]
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(self.name())
    }
}

impl FromStr for Colour {
    type Err = Error;

    fn from_str(word: &str) -> Result<Self> {
        match word.to_lowercase().as_str() {
            "black" | "grey" | "gray" => Ok(Self::Silver),
            name => Self::ALL.into_iter().find(|colour| colour.name() == name).ok_or_else(|| {
                Error::Malformed(format!("{word:?} is no robot's colour: red, blue, green, yellow or silver"))
            }),
        }
    }
}

impl TryFrom<String> for Colour {
    type Error = Error;

    fn try_from(word: String) -> Result<Self> {
        word.parse()
    }
}

/// Whose the goal is. As text it is a colour or `any`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub enum GoalRobot {
    /// This robot must reach it, and the others help.
    Only(Colour),
    /// The multicoloured target, which any robot may reach.
    Any,
}

impl fmt::Display for GoalRobot {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Only(colour) => colour.fmt(formatter),
            Self::Any => formatter.write_str("any"),
        }
    }
}

impl FromStr for GoalRobot {
    type Err = Error;

    fn from_str(word: &str) -> Result<Self> {
        if word.eq_ignore_ascii_case("any") { Ok(Self::Any) } else { word.parse().map(Self::Only) }
    }
}

impl TryFrom<String> for GoalRobot {
    type Error = Error;

    fn try_from(word: String) -> Result<Self> {
        word.parse()
    }
}

impl From<GoalRobot> for String {
    fn from(robot: GoalRobot) -> Self {
        robot.to_string()
    }
}
