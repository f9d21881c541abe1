//! Takes events from keys, the mouse, gamepads and fingers; gives the state of each of a scene's actions.

mod buttons;
#[cfg_attr(target_arch = "wasm32", path = "pads_web.rs")]
#[cfg(any(target_arch = "wasm32", feature = "gamepads"))]
mod pads;
mod pointer;
mod touch;
mod window;

use std::collections::BTreeMap;

use macroquad::color::BLANK;
use macroquad::input::TouchPhase;
use macroquad::math::{IVec2, Vec2, ivec2, vec2};

use self::buttons::Buttons;
use self::pointer::Pointer;
use self::touch::TouchControls;
use self::window::Window;
use crate::error::{Error, Result, Traced};
use crate::scene::{Action, Control, Scene};
use crate::sorting::CollectTree;
use crate::stage::window_size;

/// Something that a player holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Device {
    /// The keyboard and the mouse.
    Keyboard,
    /// The touch screen.
    Touch,
    /// A gamepad, by the system's number for it.
    Pad(usize),
}

/// What a device reports. A test gives these to [`Controls::feed`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum InputEvent {
    /// A button, or one direction of a stick, is now pushed this far, from 0 to 1.
    Button(Device, Control, f32),
    /// The mouse is at this point of the screen.
    Pointer(Vec2),
    /// The finger with this number has landed on, moved to or left this point of the screen.
    Touch(u64, TouchPhase, Vec2),
    /// A gamepad has been plugged in.
    Connected(Device),
    /// A gamepad has been unplugged.
    Disconnected(Device),
    /// The window has lost the focus, so it will not hear of keys and fingers that are let go.
    FocusLost,
}

/// What an action's controls have done since the update before.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ActionState {
    /// Whether one went down.
    pub pressed: bool,
    /// Whether one is down. Even the shortest press is held for one update.
    pub held: bool,
    /// Whether the last one came up.
    pub released: bool,
    /// How far a trigger or stick is pushed beyond the dead zone, from 0 to 1. A key gives 1.
    pub strength: f32,
    /// Where it points, beyond the dead zone. Its length is at most 1.
    pub vector: Vec2,
    /// For menus: -1, 0 or 1 on each axis as a direction goes down, and again and again while it is held.
    pub step: IVec2,
}

/// The players' controls, read through a scene's [`actions`](Scene::actions).
///
/// `"menu move"`, `"menu accept"`, `"menu back"`, `"click"` and `"pointer move"` exist unless the scene declares its own.
///
/// ```
/// use limn2d::{Control, Controls, Scene};
///
/// let scene = Scene::from_ron(r#"(actions: {"jump": [Space, PadSouth]})"#)?;
/// let mut input = Controls::default();
/// input.tap(Control::Space);
/// input.update(&scene, 0.1); // In a window, `input.poll(&scene)`.
/// assert!(input.pressed("jump")?);
/// # Ok::<(), limn2d::Error>(())
/// ```
#[derive(Default)]
pub struct Controls {
    /// The player's own bindings, which win over the scene's. They can be kept in a [`Store`](crate::Store).
    pub rebound: BTreeMap<String, Action>,
    /// The scene's actions as of the last update, and the built-in ones.
    declared: BTreeMap<String, Action>,
    events: Vec<InputEvent>,
    buttons: Buttons,
    /// A device that is not here belongs to player 0.
    owners: BTreeMap<Device, usize>,
    pointer: Pointer,
    last_device: Option<Device>,
    touch: TouchControls,
    window: Option<Window>,
    /// How many pauses the scene had begun at the last update, and its time.
    last_seen: Option<(u32, f64)>,
}

impl Controls {
    /// Takes in all that the window's devices have done since the last call. Call it once a frame or, with a
    /// [`FixedStep`](crate::FixedStep), once a step. A key that was down before the first call is held, and not pressed.
    /// So is one from a pause in which this was not called.
    pub fn poll(&mut self, scene: &Scene) {
        if self.window.is_none() {
            Window::current_state().for_each(|event| self.take(event));
        }
        let seconds = self.window.get_or_insert_with(Window::open).read(&mut self.events);
        self.advance(scene, window_size(), seconds);
    }

    /// Like [`Self::poll`] with no window: takes in only what was fed. The screen has the scene's design size.
    pub fn update(&mut self, scene: &Scene, seconds: f32) {
        self.advance(scene, scene.size, seconds);
    }

    /// Queues an event for the next update.
    pub fn feed(&mut self, event: InputEvent) {
        self.events.push(event);
    }

    /// Feeds a button of the first player's going down, or coming up.
    pub fn set(&mut self, control: Control, down: bool) {
        self.feed(InputEvent::Button(Device::Keyboard, control, down.into()));
    }

    /// Feeds a press and its release.
    pub fn tap(&mut self, control: Control) {
        self.set(control, true);
        self.set(control, false);
    }

    fn advance(&mut self, scene: &Scene, screen: Vec2, seconds: f32) {
        let declared = built_in().into_iter().chain(scene.actions.clone());
        self.declared = declared.collect_tree();
        let bound = self.declared.iter().map(|(name, action)| (name, self.rebound.get(name).unwrap_or(action)));
        self.touch.lay_out(screen, bound);
        self.buttons.advance(seconds);
        for event in std::mem::take(&mut self.events) {
            self.take(event);
        }
        // If a pause has come and gone since the last update, or the scene has restarted, the presses were for a menu.
        let (pauses, time) = (scene.tree.pauses, scene.time());
        let last_seen = self.last_seen.replace((pauses, time));
        if !scene.is_paused()
            && last_seen.is_some_and(|(last_pauses, last_time)| pauses != last_pauses || time < last_time)
        {
            self.buttons.forget_presses();
        }
        self.pointer.steer(self.vector("pointer move").unwrap_or_default(), seconds, screen);
    }

    fn take(&mut self, event: InputEvent) {
        match event {
            InputEvent::Button(device, control, value) => {
                if self.buttons.set(device, control, value) {
                    self.last_device = Some(device);
                }
            }
            InputEvent::Pointer(point) => self.pointer.place(point),
            InputEvent::Touch(finger, phase, point) => {
                self.last_device = Some(Device::Touch);
                self.touch.translate(finger, phase, point).into_iter().for_each(|event| self.take(event));
            }
            InputEvent::Connected(device) => {
                let taken: Vec<_> = self.pads().map(|(_, player)| player).collect();
                let free = (0..taken.len()).find(|player| !taken.contains(player));
                self.owners.entry(device).or_insert(free.unwrap_or(taken.len()));
            }
            InputEvent::Disconnected(device) => {
                self.buttons.release(device);
                self.owners.remove(&device);
            }
            InputEvent::FocusLost => {
                self.buttons.release(Device::Keyboard);
                self.buttons.release(Device::Touch);
                self.touch.lift_fingers();
            }
        }
    }

    /// An action, by any player.
    #[track_caller]
    pub fn get(&self, action: &str) -> Result<ActionState> {
        Ok(self.state(self.bindings(action)?, None))
    }

    /// An action, by one player. The first is player 0.
    #[track_caller]
    pub fn of(&self, player: usize, action: &str) -> Result<ActionState> {
        Ok(self.state(self.bindings(action)?, Some(player)))
    }

    /// [`ActionState::pressed`], by any player.
    #[track_caller]
    pub fn pressed(&self, action: &str) -> Result<bool> {
        Ok(self.get(action)?.pressed)
    }

    /// [`ActionState::held`], by any player.
    #[track_caller]
    pub fn held(&self, action: &str) -> Result<bool> {
        Ok(self.get(action)?.held)
    }

    /// [`ActionState::vector`], by any player.
    #[track_caller]
    pub fn vector(&self, action: &str) -> Result<Vec2> {
        Ok(self.get(action)?.vector)
    }

    fn state(&self, action: &Action, player: Option<usize>) -> ActionState {
        let is_wanted = |owner| player.is_none_or(|player| player == owner);
        let shared = action.buttons().map(|button| (button, None));
        let personal = action.players.iter().enumerate();
        let personal = personal.flat_map(|(owner, own)| own.buttons().map(move |button| (button, Some(owner))));

        let (mut state, mut is_down) = (ActionState::default(), false);
        let (mut push, mut pushes, mut steps) = (0.0_f32, [0.0_f32; 4], [0; 4]);
        for ((control, direction), owner) in shared.chain(personal) {
            let devices = self.buttons.of(control);
            for (_, button) in devices.filter(|(device, _)| is_wanted(owner.unwrap_or(self.owner(*device)))) {
                state.pressed |= button.pressed;
                state.released |= button.released;
                is_down |= button.is_down();
                match direction {
                    Some(direction) => {
                        pushes[direction] = pushes[direction].max(button.value());
                        steps[direction] |= i32::from(button.pressed || button.repeated);
                    }
                    None => push = push.max(button.value()),
                }
            }
        }
        let beyond_dead_zone = |push: f32| {
            if push > action.dead_zone { (push - action.dead_zone) / (1.0 - action.dead_zone) } else { 0.0 }
        };
        let tilt = vec2(pushes[1] - pushes[0], pushes[3] - pushes[2]);
        state.vector = tilt.normalize_or_zero() * beyond_dead_zone(tilt.length()).min(1.0);
        state.strength = beyond_dead_zone(push.max(tilt.length())).min(1.0);
        state.step = ivec2(steps[1] - steps[0], steps[3] - steps[2]);
        state.held = is_down || state.pressed;
        state.released &= !is_down;
        state
    }

    /// Where the mouse is, or the last finger that was on no on-screen control. Such a finger is also `MouseLeft`.
    /// The action `"pointer move"` steers it too.
    pub fn pointer(&self) -> Vec2 {
        self.pointer.position()
    }

    /// The device that was last pressed, by which a game can choose its prompts.
    pub fn last_device(&self) -> Device {
        self.last_device.unwrap_or(Device::Keyboard)
    }

    /// The gamepads that are plugged in, each with its player. A new one goes to the first player who has none.
    pub fn pads(&self) -> impl Iterator<Item = (Device, usize)> {
        let owners = self.owners.iter().map(|(&device, &player)| (device, player));
        owners.filter(|(device, _)| matches!(device, Device::Pad(_)))
    }

    /// Gives a device to a player. The keyboard and the touch screen start with player 0.
    pub fn assign(&mut self, device: Device, player: usize) {
        self.owners.insert(device, player);
    }

    fn owner(&self, device: Device) -> usize {
        self.owners.get(&device).copied().unwrap_or(0)
    }

    /// A button that has just gone down, whatever it is bound to: for "press any key", and for rebinding.
    pub fn any_pressed(&self) -> Option<(Device, Control)> {
        self.buttons.any_pressed()
    }

    /// The controls that an action has now.
    #[track_caller]
    pub fn bindings(&self, action: &str) -> Result<&Action> {
        let found = self.rebound.get(action).or(self.declared.get(action));
        found.ok_or_else(|| Error::unknown("action", action, self.declared.keys())).traced()
    }

    /// The controls of an action, to change. It moves into [`Self::rebound`]; remove it there to have the scene's again.
    #[track_caller]
    pub fn rebind(&mut self, action: &str) -> Result<&mut Action> {
        let current = self.bindings(action)?.clone();
        Ok(self.rebound.entry(action.to_owned()).or_insert(current))
    }

    /// Draws over the window the on-screen stick and buttons, while the player is using the touch screen, and a cursor,
    /// while `"pointer move"` has the pointer.
    pub fn draw(&mut self) {
        let (is_touched, cursor) = (self.last_device() == Device::Touch, self.pointer.cursor());
        let Some(window) = self.window.as_mut().filter(|_| is_touched || cursor.is_some()) else { return };
        let mut overlay = Scene::new(window_size());
        overlay.cameras[0].clear = Some(BLANK);
        if is_touched {
            self.touch.show(&mut overlay);
        }
        for disc in cursor.into_iter().flatten() {
            overlay.spawn(disc);
        }
        window.draw_over(overlay);
    }
}

fn built_in() -> [(String, Action); 5] {
    use Control::*;
    let actions = [
        ("menu move", Action::on([Arrows, DPad, LeftStick])),
        ("menu accept", Action::on([Enter, KpEnter, Space, PadSouth])),
        ("menu back", Action::on([Escape, PadEast])),
        ("click", Action::on([MouseLeft])),
        ("pointer move", Action::default()),
    ];
    actions.map(|(name, action)| (name.to_owned(), action))
}
