//! Panels, widgets, focus and pausing, with no window. Places are worked out by hand from the sizes given.

#[cfg(feature = "panels")]
mod flexbox;

use limn2d::macroquad::input::TouchPhase;
use limn2d::macroquad::prelude::*;
use limn2d::{Control, Controls, InputEvent, Node, NodeId, Scene, Shape, Tween, Ui};

/// A scene with the prefabs "box", 40 by 20, and "button", which is a box that grows when hovered.
fn scene(nodes: &str) -> Scene {
    let prefabs = r#""box": (shape: (rect: (40, 20))), "button": (prefab: "box", widget: (kind: Button),
        looks: (hover: (scale: 1.1), press: (tint: "red"), disabled: (opacity: 0.5)))"#;
    Scene::from_ron(&format!("(size: (400, 400), prefabs: {{{prefabs}}}, nodes: [{nodes}])")).unwrap()
}

fn named(prefab: &str, names: &str) -> String {
    names.split(' ').map(|name| format!("(name: {name:?}, prefab: {prefab:?}),")).collect()
}

/// A node's own box in the world, as left, top, width and height.
fn place(scene: &Scene, name: &str) -> [f32; 4] {
    let id = scene.find(name).unwrap();
    let Rect { x, y, w, h } = scene.own_bounds(id).unwrap().offset(scene.world_position(id).unwrap());
    [x, y, w, h]
}

#[test]
fn a_column_fits_its_items_and_its_shape_fits_it() {
    let scene = scene(
        r#"(name: "p", position: (100, 100), shape: (radius: 4), panel: (padding: (1, 2, 3, 4), gap: 10, anchor: (0, 0)),
            children: [(name: "a", prefab: "box"), (name: "b", shape: (rect: (60, 30), anchor: (1, 0)))])"#,
    );
    assert_eq!(scene.bounds(scene.find("p").unwrap()), Some(Rect::new(100.0, 100.0, 64.0, 66.0)));
    assert_eq!([place(&scene, "a"), place(&scene, "b")], [[111.0, 102.0, 40.0, 20.0], [101.0, 132.0, 60.0, 30.0]]);
}

#[test]
fn spare_room_is_shared_out_as_asked() {
    for (settings, a, b) in [
        ("align: Start", [0.0, 0.0], 40.0),
        ("align: End, justify: End", [120.0, 30.0], 160.0),
        ("justify: Center, gap: 10", [55.0, 15.0], 105.0),
        ("justify: SpaceBetween", [0.0, 15.0], 160.0),
    ] {
        let panel = format!("direction: Row, width: 200, height: 50, anchor: (0, 0), {settings}");
        let scene = scene(&format!("(panel: ({panel}), children: [{}])", named("box", "a b")));
        assert_eq!((&place(&scene, "a")[..2], place(&scene, "b")[0]), (&a[..], b), "for {settings}");
    }
}

#[test]
fn inner_panels_stretch_and_grow_and_free_ones_stay() {
    let scene = scene(
        r#"(panel: (width: 100, height: 100, align: Stretch, anchor: (0, 0)), children: [
            (name: "top", panel: (), children: [(name: "a", prefab: "box")]),
            (name: "rest", panel: (grow: 1)),
            (name: "badge", position: (7, 7), panel: (free: true, width: 4, height: 4))])"#,
    );
    assert_eq!([place(&scene, "top"), place(&scene, "rest")], [[0.0, 0.0, 100.0, 20.0], [0.0, 20.0, 100.0, 80.0]]);
    assert_eq!([place(&scene, "a"), place(&scene, "badge")], [[30.0, 0.0, 40.0, 20.0], [5.0, 5.0, 4.0, 4.0]]);
}

#[test]
fn a_grid_has_equal_columns() {
    let items = format!("(shape: (rect: (60, 40))), {}", named("box", "b c d"));
    let scene =
        scene(&format!(r#"(name: "p", panel: (columns: 3, gap: (4, 6), anchor: (0, 0)), children: [{items}])"#));
    assert_eq!(place(&scene, "p"), [0.0, 0.0, 188.0, 66.0]);
    assert_eq!([place(&scene, "c"), place(&scene, "d")], [[138.0, 10.0, 40.0, 20.0], [10.0, 46.0, 40.0, 20.0]]);
}

#[test]
fn a_grid_that_is_too_narrow_keeps_its_columns_equal_and_scrolls() {
    let items = format!("(shape: (rect: (60, 20))), {}", named("box", "b c"));
    let panel = "columns: 3, width: 150, align: Start, anchor: (0, 0), scroll: (99, 0)";
    let scene = scene(&format!("(panel: ({panel}), children: [{items}])"));
    assert_eq!([place(&scene, "b")[0], place(&scene, "c")[0]], [60.0 - 10.0, 120.0 - 10.0]);
}

#[test]
fn a_grid_may_have_any_number_of_columns() {
    let mut scene = scene(&format!(r#"(name: "grid", panel: (anchor: (0, 0)), children: [{}])"#, named("box", "a b")));
    scene.panel_mut(scene.find("grid").unwrap()).unwrap().columns = Some(u16::MAX);
    scene.lay_out();
    assert_eq!([place(&scene, "a")[0], place(&scene, "b")[0]], [0.0, 40.0]);
}

#[test]
#[cfg(feature = "text")]
fn a_panel_keeps_its_height_when_its_label_is_emptied() {
    let mut scene = scene(r#"(name: "p", panel: (padding: 5), children: [(name: "label", text: "H")])"#);
    scene.node_mut("label").unwrap().set_text("");
    scene.lay_out();
    assert_eq!(place(&scene, "p")[2..], [10.0, 40.0]);
}

#[test]
#[cfg(feature = "text")]
fn layout_follows_every_kind_of_change() {
    // At this size an H is 74.1 wide, and a line 125 high.
    let mut scene = scene(&format!(
        r#"(name: "outer", panel: (anchor: (0, 0), align: Start), children: [
            (name: "label", text: (text: "H", size: 100), panel: (padding: 5)), {}])"#,
        named("box", "a b")
    ));
    let [outer, label, a, b] = ["outer", "label", "a", "b"].map(|name| scene.find(name).unwrap());
    let mut after = |change: &dyn Fn(&mut Scene)| {
        change(&mut scene);
        scene.update(0.0);
        (place(&scene, "outer")[2], place(&scene, "outer")[3], place(&scene, "b")[1])
    };
    assert_eq!(after(&|_| {}), (85.0, 175.0, 155.0));
    assert_eq!(after(&|scene| scene[label].set_text("HH\nH")), (159.0, 300.0, 280.0));
    assert_eq!(after(&|scene| scene[a].visible = false), (159.0, 280.0, 260.0));
    assert_eq!(after(&|scene| scene[a].visible = true), (159.0, 300.0, 280.0));
    assert_eq!(after(&|scene| scene[b].position = Vec2::ZERO), (159.0, 300.0, 280.0));
    assert_eq!(after(&|scene| _ = scene.despawn(label)), (40.0, 40.0, 20.0));
    assert_eq!(after(&|scene| scene.panel_mut(outer).unwrap().gap.y = 3.0), (40.0, 43.0, 23.0));
    assert_eq!(after(&|scene| _ = scene.spawn_in(outer, Shape::circle(30.0, RED))), (60.0, 106.0, 23.0));
    assert_eq!(after(&|scene| scene[a] = Node::new(Shape::circle(5.0, RED))), (60.0, 96.0, 13.0));
    assert_eq!(after(&|scene| scene.panel_mut(outer).unwrap().gap = Vec2::NAN), (60.0, 90.0, 10.0));
}

struct Player {
    scene: Scene,
    controls: Controls,
    ui: Ui,
}

impl Player {
    fn new(nodes: &str) -> Self {
        Self { scene: scene(nodes), controls: Controls::default(), ui: Ui::default() }
    }

    fn id(&self, name: &str) -> NodeId {
        self.scene.find(name).unwrap()
    }

    fn name(&self, id: Option<NodeId>) -> &str {
        id.and_then(|id| self.scene.name(id)).unwrap_or("")
    }

    /// Runs a frame, and gives the name of what was pressed.
    fn frame(&mut self) -> &str {
        self.controls.update(&self.scene, 0.02);
        self.ui.update(&mut self.scene, &self.controls, 0.02).unwrap();
        self.scene.update(0.02);
        self.name(self.ui.pressed())
    }

    fn settle(&mut self) {
        (0..100).for_each(|_| _ = self.frame());
    }

    fn mouse(&mut self, x: f32, y: f32, down: bool) -> &str {
        self.controls.feed(InputEvent::Pointer(vec2(x, y)));
        self.controls.set(Control::MouseLeft, down);
        self.frame()
    }

    fn finger(&mut self, phase: TouchPhase, x: f32, y: f32) -> &str {
        self.controls.feed(InputEvent::Touch(1, phase, vec2(x, y)));
        self.frame()
    }

    fn key(&mut self, key: Control) -> &str {
        self.controls.tap(key);
        self.frame()
    }

    /// Presses keys, and gives the name of the focus after each.
    fn walk(&mut self, keys: &[Control]) -> String {
        let focus_after = |&key| {
            self.key(key);
            self.name(self.ui.focused()).to_owned()
        };
        keys.iter().map(focus_after).collect::<Vec<_>>().join(" ")
    }

    fn value(&self, name: &str) -> f32 {
        self.scene.widget(self.id(name)).unwrap().value
    }

    fn scroll(&self) -> f32 {
        self.scene.panel(self.id("list")).unwrap().scroll.y
    }
}

fn grid() -> Player {
    let buttons = named("button", "a b c d e f g h");
    Player::new(&format!("(panel: (columns: 3, gap: 10, anchor: (0, 0)), children: [{buttons}])"))
}

#[test]
fn a_button_is_pressed_by_a_release_where_the_press_began() {
    let mut player = grid();
    assert_eq!(player.mouse(20.0, 10.0, true), "");
    assert_eq!(player.mouse(22.0, 10.0, false), "a");
    assert_eq!(player.frame(), "");
    player.mouse(20.0, 10.0, true);
    assert_eq!(player.mouse(70.0, 10.0, false), "");
    assert!(player.ui.has_pointer(&player.scene));
    player.mouse(300.0, 300.0, false);
    assert!(!player.ui.has_pointer(&player.scene));
    player.controls.feed(InputEvent::Touch(1, TouchPhase::Started, vec2(70.0, 40.0)));
    assert_eq!(player.finger(TouchPhase::Ended, 70.0, 40.0), "e");
    player.frame();
    assert_eq!(player.ui.hovered(), None, "a finger that has lifted hovers nowhere");
}

#[test]
fn looks_follow_the_state_and_go_back() {
    let mut player = grid();
    let a = player.id("a");
    let look = |player: &mut Player| {
        player.settle();
        (player.scene[a].scale.x, player.scene[a].tint().unwrap().g, player.scene[a].opacity)
    };
    player.mouse(20.0, 10.0, false);
    assert!(player.scene[a].scale.x > 1.0, "the look starts in the frame of the input");
    assert_eq!(look(&mut player), (1.1, 1.0, 1.0));
    player.mouse(20.0, 10.0, true);
    assert_eq!(look(&mut player), (1.1, 0.0, 1.0));
    player.scene.widget_mut(a).unwrap().enabled = false;
    assert_eq!(look(&mut player), (1.0, 1.0, 0.5));
    assert_eq!(player.mouse(20.0, 10.0, false), "");

    // A save must not mistake the disabled look for the normal one.
    let mut saved = Scene::from_ron(&player.scene.to_ron(".").unwrap()).unwrap();
    let a = saved.find("a").unwrap();
    saved.widget_mut(a).unwrap().enabled = true;
    (0..2).for_each(|_| saved.update(1.0));
    assert_eq!((saved[a].opacity, place(&saved, "e")), (1.0, [50.0, 30.0, 40.0, 20.0]));
}

#[test]
fn focus_moves_to_the_nearest_widget_that_way_and_wears_a_ring() {
    use Control::{Down, Enter, Left, Right, Up};
    let mut player = grid();
    assert_eq!(player.walk(&[Down, Right, Down, Right, Right, Down, Left, Up, Up, Up]), "a b e f f h g d a a");
    let [a, b, d] = ["a", "b", "d"].map(|name| player.id(name));
    player.scene.widget_mut(b).unwrap().enabled = false;
    assert_eq!(player.walk(&[Right]), "c");
    assert_eq!(player.key(Enter), "c");
    let outlined = |scene: &Scene| scene.nodes().filter(|&id| scene[id].outline.is_some()).collect::<Vec<_>>();
    assert_eq!(outlined(&player.scene), [player.id("c")]);
    player.mouse(20.0, 10.0, true);
    assert_eq!((outlined(&player.scene), player.ui.focused()), (vec![], Some(a)));

    player.ui.scope = Some(d);
    assert_eq!(player.mouse(20.0, 10.0, false), "");
    assert_eq!(player.walk(&[Right, Right]), "d d");
    player.scene.despawn(d);
    assert_eq!(player.key(Enter), "");
}

#[test]
fn keys_take_over_from_the_widget_that_the_pointer_has_lit() {
    let mut player = grid();
    assert_eq!(player.walk(&[Control::Down]), "a");
    player.mouse(70.0, 40.0, false);
    assert_eq!(player.key(Control::Enter), "e");
    player.mouse(120.0, 10.0, false);
    assert_eq!(player.walk(&[Control::Down, Control::Left]), "f e");
}

const OPTIONS: &str = r#"
    (name: "music", position: (100, 20), prefab: "box", widget: (kind: Toggle)),
    (name: "volume", position: (100, 60), shape: (rect: (100, 10)), widget: (kind: Slider, value: 0.5, step: 0.1),
     children: [(name: "knob", shape: (circle: 8), looks: (off: (position: (-50, 0)), on: (position: (50, 0))))])"#;

#[test]
fn toggles_and_sliders_change_their_values() {
    let mut player = Player::new(OPTIONS);
    player.walk(&[Control::Down, Control::Space]);
    assert_eq!((player.value("music"), player.name(player.ui.changed())), (1.0, "music"));
    assert_eq!(player.walk(&[Control::Down, Control::Left]), "volume volume");
    assert!((player.value("volume") - 0.4).abs() < 1e-6);
    player.mouse(128.0, 60.0, true);
    player.settle();
    assert!((player.scene.node("knob").unwrap().position.x - 30.0).abs() < 1e-4);
    player.mouse(390.0, 300.0, true);
    assert_eq!((player.value("volume"), player.name(player.ui.changed())), (1.0, "volume"));
}

#[test]
fn a_reload_keeps_the_values_that_the_author_left_alone() {
    let mut player = Player::new(OPTIONS);
    player.walk(&[Control::Down, Control::Space, Control::Down, Control::Left]);
    player.scene.merge(scene(&OPTIONS.replace("value: 0.5", "value: 0.25")));
    player.settle();
    assert_eq!((player.value("music"), player.value("volume")), (1.0, 0.25));
    assert_eq!(player.scene.node("knob").unwrap().position.x, -25.0);
    assert!(player.scene.node("volume").unwrap().outline.is_some());
}

/// A window 100 high on rows that are each 20 high, above one more button.
fn list(rows: usize) -> Player {
    let rows = named("button", &(0..rows).map(|row| row.to_string()).collect::<Vec<_>>().join(" "));
    Player::new(&format!(
        r#"(name: "list", shape: (), widget: (kind: List), panel: (height: 100, anchor: (0, 0)),
            children: [(panel: (), children: [{rows}])]),
           (name: "back", prefab: "button", position: (20, 130))"#
    ))
}

#[test]
fn a_list_scrolls_by_wheel_within_its_rows() {
    let mut player = list(10);
    for (notches, scroll) in [(-1.0, 48.0), (-9.0, 100.0), (1.0, 52.0), (9.0, 0.0)] {
        player.ui.turn_wheel(notches);
        player.mouse(20.0, 50.0, false);
        assert_eq!((player.scroll(), player.value("list")), (scroll, scroll / 100.0));
        assert_eq!(place(&player.scene, "3")[1], 60.0 - scroll);
    }
}

#[test]
fn a_drag_scrolls_a_list_presses_nothing_and_glides_on() {
    let mut player = list(100);
    player.finger(TouchPhase::Started, 20.0, 90.0);
    player.finger(TouchPhase::Moved, 20.0, 86.0);
    assert_eq!(player.scroll(), 0.0);
    player.finger(TouchPhase::Moved, 20.0, 60.0);
    assert_eq!(player.finger(TouchPhase::Ended, 20.0, 40.0), "");
    assert_eq!(player.scroll(), 50.0);
    player.settle();
    let rest = player.scroll();
    player.settle();
    assert!(rest > 150.0 && player.scroll() == rest, "{rest}");
}

#[test]
fn a_gliding_list_swallows_only_the_tap_that_stops_it() {
    for (y, pressed) in [(50.0, ""), (130.0, "back")] {
        let mut player = list(100);
        player.finger(TouchPhase::Started, 20.0, 90.0);
        player.finger(TouchPhase::Moved, 20.0, 60.0);
        player.finger(TouchPhase::Ended, 20.0, 40.0);
        player.finger(TouchPhase::Started, 20.0, y);
        assert_eq!(player.finger(TouchPhase::Ended, 20.0, y), pressed);
    }
}

#[test]
fn pinning_an_item_takes_it_out_of_its_panel() {
    let mut scene = scene(
        r#"(panel: (anchor: (0, 0)), children: [(name: "a", panel: (height: 10)), (name: "b", panel: (height: 10))])"#,
    );
    let first = scene.find("a").unwrap();
    for (pin, top) in [(Some(Vec2::ZERO), 0.0), (None, 10.0)] {
        scene[first].pin = pin;
        scene.lay_out();
        assert_eq!(place(&scene, "b")[1], top);
    }
}

#[test]
fn a_panel_that_is_pinned_or_freed_is_no_longer_stretched() {
    let mut scene = scene(r#"(panel: (width: 100, align: Stretch), children: [(name: "a", panel: (padding: 5))])"#);
    let a = scene.find("a").unwrap();
    for (pin, free, width) in
        [(Some(Vec2::ZERO), false, 10.0), (None, false, 100.0), (None, true, 10.0), (None, false, 100.0)]
    {
        scene[a].pin = pin;
        scene.panel_mut(a).unwrap().free = free;
        scene.lay_out();
        assert_eq!(place(&scene, "a")[2], width, "with {pin:?} and {free}");
    }
}

/// A list that can scroll by 100, with `bar` as its second child.
fn list_with_bar(scroll: f32, bar: &str) -> Scene {
    scene(&format!(
        r#"(name: "list", widget: (kind: List), panel: (height: 100, scroll: (0, {scroll})),
            children: [(panel: (height: 200)), {bar}])"#
    ))
}

const THUMB: &str = r#"panel: (free: true), looks: (off: (position: (0, 0)), on: (position: (0, 80)))"#;

#[test]
fn a_list_that_is_loaded_scrolled_has_its_thumb_in_place() {
    let mut scene = list_with_bar(50.0, &format!(r#"(name: "thumb", {THUMB})"#));
    scene.lay_out();
    let thumb = scene.find("thumb").unwrap();
    assert_eq!((scene[thumb].position.y, scene.is_tweening(thumb)), (40.0, false));
}

#[test]
fn looks_follow_a_list_from_any_depth_however_they_came_there() {
    let track = format!(r#"(name: "track", panel: (free: true), children: [(name: "loaded", {THUMB})])"#);
    let mut scene = list_with_bar(0.0, &track);
    let [list, track, loaded] = ["list", "track", "loaded"].map(|name| scene.find(name).unwrap());
    let (looks, panel) = (*scene.looks(loaded).unwrap(), *scene.panel(loaded).unwrap());
    let add_thumb = |scene: &mut Scene, parent| {
        let id = scene.spawn_in(parent, Node::default()).unwrap();
        *scene.looks_mut(id).unwrap() = looks;
        *scene.panel_mut(id).unwrap() = panel;
        scene.lay_out();
        id
    };
    let after_scrolling = |scene: &mut Scene, to, thumb| {
        scene.panel_mut(list).unwrap().scroll.y = to;
        (0..2).for_each(|_| scene.update(1.0));
        scene.get(thumb).unwrap().position.y
    };
    assert_eq!(after_scrolling(&mut scene, 25.0, loaded), 20.0);
    let spawned = add_thumb(&mut scene, track);
    assert_eq!(after_scrolling(&mut scene, 50.0, spawned), 40.0);
    let outside = scene.spawn(Node::default());
    let moved = add_thumb(&mut scene, outside);
    scene.reparent(outside, track).unwrap();
    scene.despawn(spawned);
    assert_eq!(after_scrolling(&mut scene, 100.0, moved), 80.0);
}

#[test]
fn the_focus_scrolls_through_a_list_before_it_leaves() {
    let mut player = list(8);
    assert_eq!(player.walk(&[Control::Down; 6]), "0 1 2 3 4 5");
    player.settle();
    assert_eq!(player.scroll(), 20.0);
    assert_eq!(player.walk(&[Control::Down, Control::Down, Control::Down, Control::Up]), "6 7 back 7");
    let row = player.id("1");
    player.ui.focus(&mut player.scene, row);
    assert_eq!(player.scroll(), 20.0);
}

#[test]
fn the_focus_crosses_any_number_of_disabled_rows() {
    let mut player = list(200);
    for row in 2..199 {
        let id = player.id(&row.to_string());
        player.scene.widget_mut(id).unwrap().enabled = false;
    }
    use Control::{Down, Left, Up};
    assert_eq!(player.walk(&[Down, Down, Left, Down, Down, Up, Up]), "0 1 1 199 back 199 1");
}

#[test]
fn a_pause_stops_all_but_one_subtree() {
    let mut scene = scene(r#"(name: "world"), (name: "menu", children: [(name: "item"), (name: "spark")])"#);
    let [world, menu, item, spark] = ["world", "menu", "item", "spark"].map(|name| scene.find(name).unwrap());
    for id in [world, item] {
        scene.tween(id, Tween::over(8.0).rotation(8.0)).unwrap();
    }
    scene.despawn_after(world, 2.5);
    scene.despawn_after(spark, 2.5);
    scene.update(1.0);
    scene.pause(menu);
    scene.update(2.0);
    assert_eq!((scene.time(), scene[world].rotation, scene[item].rotation), (1.0, 1.0, 3.0));
    assert!(scene.is_paused() && scene.get(spark).is_none());
    scene.resume();
    scene.update(1.0);
    assert_eq!((scene.time(), scene[world].rotation, scene[item].rotation), (2.0, 2.0, 4.0));
}
