//! The real window on an X server of its own. Every wait is for something that can be seen.

use std::{
    io::{BufRead, BufReader},
    process::{Child, ChildStdin, Command, Stdio},
    time::{Duration, Instant},
};

use serde_json::Value;

use crate::common::{Run, Sandbox};

const SCREEN: [usize; 2] = [1280, 800];
/// The canvas's columns, which leave out the tools and the side panel.
const CANVAS: std::ops::Range<usize> = 60..975;
/// Long enough for a machine that is busy with much else.
const PATIENCE: Duration = Duration::from_secs(90);

/// Ends a process however the test ends.
pub struct Guard(pub Option<Child>);

impl Drop for Guard {
    fn drop(&mut self) {
        if let Some(child) = &mut self.0 {
            // Unlike `Child::kill`, this signal lets an X server remove its socket.
            let _ = Command::new("sh").args(["-c", &format!("kill {}", child.id())]).status();
            let _ = child.wait();
        }
    }
}

pub struct Desktop<'a> {
    sandbox: &'a Sandbox,
    display: String,
    window: String,
    program: Guard,
    _server: Guard,
}

/// The program, with no way to reach the user's own desktop or its file dialogs.
pub fn view(sandbox: &Sandbox, arguments: &str) -> Command {
    let mut command = sandbox.command(["view"].into_iter().chain(arguments.split_whitespace()));
    command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env_remove("WAYLAND_SOCKET");
    command.env("DBUS_SESSION_BUS_ADDRESS", "disabled:").env("PATH", sandbox.path("no-programs"));
    command
}

/// Starts Xvfb, which keeps its screen in a file of the sandbox, and gives its display's name.
pub fn x_server(sandbox: &Sandbox) -> (Guard, String) {
    let mut server = Command::new("Xvfb");
    server
        .args("-displayfd 1 -nolisten tcp -noreset -screen 0 1280x800x24 -fbdir".split(' '))
        .arg(sandbox.path(""));
    let mut server = server.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().expect("Xvfb is installed");
    let number = BufReader::new(server.stdout.as_mut().unwrap()).lines().next();
    (Guard(Some(server)), format!(":{}", number.expect("Xvfb starts").unwrap()))
}

impl<'a> Desktop<'a> {
    pub fn open(sandbox: &'a Sandbox, mut command: Command) -> Self {
        let (_server, display) = x_server(sandbox);
        let program = Guard(Some(command.env("DISPLAY", &display).spawn().unwrap()));
        let mut desktop = Self { sandbox, display, window: String::new(), program, _server };
        let search =
            || Some(desktop.xdotool("search --onlyvisible --name mazeflood")).filter(|id| !id.is_empty());
        desktop.window = desktop.until("the window", search);
        // There is no window manager to give it the keyboard.
        desktop.xdotool(&format!("windowfocus --sync {}", desktop.window));
        desktop
    }

    pub fn stdin(&mut self) -> ChildStdin {
        self.program.0.as_mut().unwrap().stdin.take().unwrap()
    }

    pub fn xdotool(&self, actions: &str) -> String {
        let output = Command::new("xdotool").args(actions.split(' ')).env("DISPLAY", &self.display).output();
        String::from_utf8_lossy(&output.expect("xdotool is installed").stdout).trim().to_owned()
    }

    pub fn title(&self) -> String {
        self.xdotool(&format!("getwindowname {}", self.window))
    }

    #[track_caller]
    pub fn until<T>(&self, what: &str, mut look: impl FnMut() -> Option<T>) -> T {
        let began = Instant::now();
        while began.elapsed() < PATIENCE {
            match look() {
                Some(found) => return found,
                None => std::thread::sleep(Duration::from_millis(30)),
            }
        }
        panic!("waited in vain for {what}; the title is {:?}", self.title());
    }

    #[track_caller]
    pub fn until_title(&self, words: &str) {
        self.until(words, || self.title().contains(words).then_some(()));
    }

    /// Waits until the canvas shows `colour` within a few pixels of `place`, or until it does not.
    #[track_caller]
    pub fn until_shown(&self, colour: [u8; 3], place: [usize; 2], is_shown: bool) {
        let is_near = |found: &[usize; 2]| (0..2).all(|axis| found[axis].abs_diff(place[axis]) <= 12);
        let what = format!("{colour:?} at {place:?} to be shown: {is_shown}");
        self.until(&what, || {
            (self.places_of(|pixel| pixel == colour).iter().any(is_near) == is_shown).then_some(())
        });
    }

    /// The canvas's pixels whose colour fits, row by row.
    pub fn places_of(&self, fits: impl Fn([u8; 3]) -> bool) -> Vec<[usize; 2]> {
        let dump = self.sandbox.read("Xvfb_screen0");
        let pixels = dump[dump.len() - SCREEN[0] * SCREEN[1] * 4..].chunks(4).enumerate();
        let fitting = pixels.filter(|(_, pixel)| fits([pixel[2], pixel[1], pixel[0]]));
        let places = fitting.map(|(index, _)| [index % SCREEN[0], index / SCREEN[0]]);
        places.filter(|[x, y]| CANVAS.contains(x) && *y > 50).collect()
    }

    pub fn press(&self, keys: &str) {
        self.xdotool(&format!("key {keys}"));
    }

    /// A click if `from` and `to` are the same.
    pub fn drag(&self, [x, y]: [usize; 2], [to_x, to_y]: [usize; 2]) {
        self.xdotool(&format!("mousemove {x} {y} mousedown 1 mousemove {to_x} {to_y} mouseup 1"));
    }

    /// Answers the window's own file dialog, which has this `title`.
    #[track_caller]
    pub fn choose(&self, title: &str, name: &str) {
        self.until_title(title);
        self.xdotool(&format!("type {name}"));
        self.press("Return");
        self.until("the dialog to close", || (!self.title().contains(title)).then_some(()));
    }

    #[track_caller]
    pub fn export(&self, name: &str) -> Value {
        self.press("ctrl+e");
        self.choose("Export the route", name);
        self.until(name, || serde_json::from_slice(&std::fs::read(self.sandbox.path(name)).ok()?).ok())
    }

    /// Waits for the program to end by itself.
    #[track_caller]
    pub fn ended(mut self) -> Run {
        let mut program = Guard(self.program.0.take());
        self.until("the program to end", || program.0.as_mut().unwrap().try_wait().unwrap());
        program.0.take().unwrap().wait_with_output().unwrap().into()
    }
}
