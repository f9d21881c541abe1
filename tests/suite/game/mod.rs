//! What a game needs to play. None of it needs a window.

mod actions;
#[cfg(all(feature = "cli", feature = "sound"))]
mod attic;
#[cfg(feature = "tiled")]
mod bodies;
#[cfg(feature = "tiled")]
mod casts;
#[cfg(feature = "headless")]
mod effects;
mod fixed_step;
#[cfg(feature = "tiled")]
mod level;
#[cfg(feature = "tiled")]
mod paths;
#[cfg(feature = "sound")]
mod sound;
#[cfg(feature = "store")]
mod store;

#[track_caller]
fn assert_refused<T>(result: limn2d::Result<T>, parts: &[&str]) {
    let message = result.err().expect("this should be refused").to_string();
    assert!(parts.iter().all(|part| message.contains(part)), "{parts:?} are not all in: {message}");
}
