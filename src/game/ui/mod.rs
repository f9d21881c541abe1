//! Takes the players' controls; passes them to a scene's widgets, and tells the game what was pressed or changed.

mod focus;
mod pointer;
mod scroll;

use macroquad::math::{IVec2, Vec2};
use macroquad::time::get_frame_time;
use macroquad::window::screen_dpi_scale;

use self::pointer::Press;
use self::scroll::Glide;
use crate::stage::window_size;
use crate::{ActionState, Controls, Device, NodeId, Result, Scene, Widget, WidgetKind, wheel_notches};

/// Passes mouse, touch, key and gamepad input to a scene's [`Widget`]s. The game asks it what happened.
///
/// The focus is outlined, in the style of the `Outline` effect of the camera that draws it.
///
/// ```
/// use limn2d::{Control, Controls, Scene, Ui};
///
/// let mut scene = Scene::from_ron(r#"(nodes: [(name: "play", text: "Play", widget: (kind: Button))])"#)?;
/// let (mut controls, mut ui) = (Controls::default(), Ui::default());
/// let play = scene.find("play")?;
/// ui.focus(&mut scene, play);
/// controls.tap(Control::Enter);
/// controls.update(&scene, 0.1);
/// ui.update(&mut scene, &controls, 0.1)?; // In a window, `ui.poll(&mut scene, &controls)`.
/// assert_eq!(ui.pressed(), Some(play));
/// # Ok::<(), limn2d::Error>(())
/// ```
#[derive(Debug, Default)]
pub struct Ui {
    /// Only widgets in this subtree take input, as when a dialog lies over a menu. `None` is the whole scene.
    pub scope: Option<NodeId>,
    focus: Option<NodeId>,
    /// The focus is not marked while the player is using the pointer.
    uses_pointer: bool,
    /// The node that wears the focus's outline.
    outlined: Option<NodeId>,
    /// Where the pointer was at the last update, and the topmost node there.
    pointer: Option<Vec2>,
    under_pointer: Option<NodeId>,
    press: Option<Press>,
    glide: Option<Glide>,
    wheel: f32,
    /// The widgets that were last given the hover and press looks.
    hovered: Option<NodeId>,
    held: Option<NodeId>,
    pressed: Option<NodeId>,
    changed: Option<NodeId>,
}

/// All that one update knows of the player.
struct Input {
    /// The window's size in pixels, and the pointer within it. A finger that has lifted is nowhere.
    screen: Vec2,
    pointer: Option<Vec2>,
    click: ActionState,
    accept: ActionState,
    step: IVec2,
    seconds: f32,
}

impl Input {
    fn read(controls: &Controls, screen: Vec2, pixels_per_point: f32, seconds: f32) -> Result<Self> {
        let click = controls.get("click")?;
        let has_pointer = controls.last_device() != Device::Touch || click.held || click.released;
        Ok(Self {
            screen: (screen * pixels_per_point).round(),
            pointer: has_pointer.then(|| controls.pointer() * pixels_per_point),
            click,
            accept: controls.get("menu accept")?,
            step: controls.get("menu move")?.step,
            seconds,
        })
    }
}

impl Ui {
    /// Acts on what `controls` have just polled from the window, and on the wheel. Call it once a frame.
    pub fn poll(&mut self, scene: &mut Scene, controls: &Controls) -> Result<()> {
        self.turn_wheel(wheel_notches());
        self.act(scene, &Input::read(controls, window_size(), screen_dpi_scale(), get_frame_time())?);
        Ok(())
    }

    /// Like [`Self::poll`] with no window. The screen has the scene's design size.
    pub fn update(&mut self, scene: &mut Scene, controls: &Controls, seconds: f32) -> Result<()> {
        let input = Input::read(controls, scene.size, 1.0, seconds)?;
        self.act(scene, &input);
        Ok(())
    }

    /// Queues a turn of the wheel away from the user, for [`Self::update`].
    pub fn turn_wheel(&mut self, notches: f32) {
        self.wheel += notches;
    }

    /// The button or toggle that was pressed in the last update.
    pub fn pressed(&self) -> Option<NodeId> {
        self.pressed
    }

    /// The toggle or slider whose value the player changed in the last update.
    pub fn changed(&self) -> Option<NodeId> {
        self.changed
    }

    /// The widget that the pointer is on or, while the player is using keys, the focus.
    pub fn hovered(&self) -> Option<NodeId> {
        self.hovered
    }

    /// Whether the pointer is on a panel or widget, or dragging one, so that the world should ignore its clicks.
    pub fn has_pointer(&self, scene: &Scene) -> bool {
        let is_ui = |id| scene.panel(id).is_some() || scene.widget(id).is_some();
        self.press.is_some() || self.pointed_nodes(scene).any(is_ui)
    }

    fn act(&mut self, scene: &mut Scene, input: &Input) {
        self.pressed = None;
        self.changed = None;
        scene.lay_out();
        self.focus = self.focus.filter(|&id| self.can_focus(scene, id));
        self.follow_pointer(scene, input);
        self.follow_keys(scene, input);

        let marked = self.focus.filter(|_| !self.uses_pointer);
        let pointed = self.pointed_widget(scene);
        let hovered = marked.or(pointed);
        let held = marked.filter(|_| input.accept.held).or(self.held_by_pointer(scene));
        move_flag(scene, &mut self.hovered, hovered, |widget| &mut widget.hovered);
        move_flag(scene, &mut self.held, held, |widget| &mut widget.held);
        // A reload replaces the node, and its outline with it.
        if self.outlined != marked || marked.is_some_and(|id| scene[id].outline.is_none()) {
            scene.move_outline(&mut self.outlined, marked);
        }
        // Looks that start now have begun to move by this frame's picture.
        scene.lay_out();
    }

    /// Whether a node is an enabled widget in the scope, and can be seen.
    fn takes_input(&self, scene: &Scene, id: NodeId) -> bool {
        scene.widget(id).is_some_and(|widget| widget.enabled)
            && self.scope.is_none_or(|scope| scene.is_within(id, scope))
            && scene.tree.lineage(id).all(|above| scene[above].visible && scene[above].opacity > 0.0)
    }

    fn can_focus(&self, scene: &Scene, id: NodeId) -> bool {
        use WidgetKind::{Button, Slider, Toggle};
        matches!(kind(scene, id), Some(Button | Toggle | Slider)) && self.takes_input(scene, id)
    }

    fn activate(&mut self, scene: &mut Scene, id: NodeId) {
        match scene.widget(id).copied() {
            Some(Widget { kind: WidgetKind::Button, .. }) => self.pressed = Some(id),
            Some(toggle @ Widget { kind: WidgetKind::Toggle, .. }) => {
                self.pressed = Some(id);
                self.set_value(scene, id, f32::from(!toggle.is_on()));
            }
            _ => {}
        }
    }

    /// Sets a slider to the step nearest `value`.
    fn slide(&mut self, scene: &mut Scene, id: NodeId, value: f32) {
        let step = scene.widget(id).map_or(0.0, |slider| slider.step);
        // The end is always in reach, even if the steps do not divide it.
        let stepped = if step > 0.0 && value < 1.0 { (value / step).round() * step } else { value };
        self.set_value(scene, id, stepped.clamp(0.0, 1.0));
    }

    fn set_value(&mut self, scene: &mut Scene, id: NodeId, value: f32) {
        if let Ok(widget) = scene.widget_mut(id)
            && widget.value != value
        {
            widget.value = value;
            self.changed = Some(id);
        }
    }
}

fn kind(scene: &Scene, id: NodeId) -> Option<WidgetKind> {
    scene.widget(id).map(|widget| widget.kind)
}

/// Clears a flag on the widget that was its `holder`, and sets it on the `next`.
fn move_flag(scene: &mut Scene, holder: &mut Option<NodeId>, next: Option<NodeId>, flag: fn(&mut Widget) -> &mut bool) {
    for (id, value) in [(std::mem::replace(holder, next).filter(|&id| Some(id) != next), false), (next, true)] {
        // It is read first, since borrowing a widget mutably has the scene look at it again.
        if let Some(id) = id
            && scene.widget(id).is_some_and(|&(mut widget)| *flag(&mut widget) != value)
            && let Ok(widget) = scene.widget_mut(id)
        {
            *flag(widget) = value;
        }
    }
}
