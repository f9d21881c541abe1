//! What a game needs besides pictures. Each part works on a [`Scene`](crate::Scene), and the loop stays the game's.

#[cfg(feature = "sound")]
mod audio;
#[cfg(feature = "bodies")]
mod collision;
mod fixed_step;
mod input;
#[cfg(feature = "store")]
mod store;
mod ui;

#[cfg(feature = "sound")]
pub use self::audio::Audio;
#[cfg(feature = "bodies")]
pub(crate) use self::collision::Collision;
#[cfg(feature = "bodies")]
pub use self::collision::{Crossing, Hit, Slide};
pub use self::fixed_step::FixedStep;
pub use self::input::{ActionState, Controls, Device, InputEvent};
#[cfg(feature = "store")]
pub use self::store::Store;
pub use self::ui::Ui;
