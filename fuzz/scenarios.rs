//! No scenario file panics, and every query that is read lies on the map.
#![no_main]

use mazeflood::{Size, input::Scenario};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let map = Size::new(40, 30);
    for query in Scenario::parse(bytes, map).unwrap_or_default() {
        assert!(map.contains(query.start) && map.contains(query.finish) && query.length.is_finite());
    }
});
