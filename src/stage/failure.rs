//! Catches the error or the panic that ends a game, and shows it in the game's window.

use std::fmt::Display;
use std::future::poll_fn;
use std::panic::{self, AssertUnwindSafe};
use std::pin::pin;
use std::sync::mpsc;
use std::task::Poll;

use macroquad::input::{KeyCode, is_key_pressed, is_quit_requested, prevent_quit, set_cursor_grab, show_mouse};
use macroquad::logging::error;
use macroquad::window::next_frame;

use super::notice;
use crate::error::call_site_of;

const IN_A_BROWSER: bool = cfg!(target_arch = "wasm32");

pub(super) struct Failure {
    message: String,
    exit_status: i32,
}

impl Failure {
    /// Runs `game` to its end. A failure has been logged by the time it is returned.
    pub async fn of<E: Display>(game: impl Future<Output = Result<(), E>>) -> Option<Self> {
        let panics = record_panics();
        let mut game = pin!(game);
        let outcome = poll_fn(|context| match panic::catch_unwind(AssertUnwindSafe(|| game.as_mut().poll(context))) {
            Ok(poll) => poll.map(Ok),
            Err(panic) => Poll::Ready(Err(panic)),
        });
        match outcome.await {
            Ok(Ok(())) => None,
            Ok(Err(error)) => {
                let message = error.to_string();
                let message = match call_site_of(&message) {
                    Some(place) => format!("{place}: {message}"),
                    None => message,
                };
                error!("{}", message);
                Some(Self { message, exit_status: 1 })
            }
            Err(_) => {
                let message = panics.try_iter().last().unwrap_or("the game panicked".to_owned());
                Some(Self { message, exit_status: 101 })
            }
        }
    }

    /// Fills the window with the message until the player closes it, and then ends the process.
    pub async fn show(self) {
        let advice = if IN_A_BROWSER { "Reload the page to start again." } else { "Press Esc to quit." };
        let text = format!("The game has stopped. {advice}\n\n{}", self.message);
        prevent_quit();
        set_cursor_grab(false);
        show_mouse(true);
        loop {
            notice::fill_window(&text);
            next_frame().await;
            if !IN_A_BROWSER && (is_quit_requested() || is_key_pressed(KeyCode::Escape)) {
                std::process::exit(self.exit_status);
            }
        }
    }
}

/// Gives the text and place of each panic from now on, which catching one does not.
fn record_panics() -> mpsc::Receiver<String> {
    let (sender, receiver) = mpsc::channel();
    let earlier_hook = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        // A browser cannot catch a panic, and miniquad's hook keeps it off the page.
        if IN_A_BROWSER {
            error!("{}", panic);
        } else {
            sender.send(panic.to_string()).ok();
            earlier_hook(panic);
        }
    }));
    receiver
}
