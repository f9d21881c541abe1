//! What text, panels and long lists cost the CPU.

use limn2d::macroquad::prelude::{IVec2, Vec2, WHITE, vec2};
use limn2d::{Control, Controls, Headless, InputEvent, Node, Scene, Text, Ui};

use crate::timing::{Filter, median, milliseconds};

/// Small, so that a frame's time is that of its nodes and not of its pixels.
const THUMBNAIL: IVec2 = IVec2::new(192, 108);

/// The milliseconds of `change`, an update and the drawing, without the wait for the GPU.
fn time_frame(gl: &mut Headless, scene: &mut Scene, mut change: impl FnMut(&mut Scene, usize)) -> f64 {
    median(|frame| {
        gl.finish();
        milliseconds(|| {
            change(scene, frame);
            scene.update(1.0 / 60.0);
            gl.draw(scene, THUMBNAIL.x as u32, THUMBNAIL.y as u32).unwrap();
        })
    })
}

fn labels(gl: &mut Headless, word: &str, changes: bool) -> f64 {
    let mut scene = Scene::new(vec2(1920.0, 1080.0));
    let label = |i: usize| {
        Node::new(Text::new(format!("{word} {i}"), 18.0, WHITE)).at((i % 25 * 76) as f32, (i / 25 * 27) as f32)
    };
    let ids: Vec<_> = (0..1000).map(|i| scene.spawn(label(i))).collect();
    time_frame(gl, &mut scene, |scene, frame| {
        for (i, &id) in ids.iter().enumerate().filter(|_| changes) {
            scene[id].set_text(format!("{word} {}", (i + frame) % 1000));
        }
    })
}

/// A list that shows about ten of its rows, and the player who uses it.
struct List {
    scene: Scene,
    controls: Controls,
    ui: Ui,
}

impl List {
    const SCENE: &str = r#"(
        size: (960, 540),
        prefabs: {"row": (widget: (kind: Button), shape: (color: "gray"), panel: (width: 300, padding: 4),
                          looks: (hover: (tint: "teal")), children: [(text: "A coil of rope")])},
        nodes: [(name: "list", pin: (0.5, 0.5), widget: (kind: List), clip: true, shape: (), panel: (height: 400),
                 children: [(name: "rows", panel: (gap: 2))])],
    )"#;

    fn new(rows: usize) -> Self {
        let mut scene = Scene::from_ron(Self::SCENE).unwrap();
        let parent = scene.find("rows").unwrap();
        (0..rows).for_each(|_| _ = scene.spawn_prefab("row", parent, Vec2::ZERO).unwrap());
        scene.update(0.0);
        Self { scene, controls: Controls::default(), ui: Ui::default() }
    }

    fn time(mut self, gl: &mut Headless, act: Action) -> f64 {
        time_frame(gl, &mut self.scene, |scene, frame| {
            act(scene, &mut self.controls, &mut self.ui, frame);
            self.controls.update(scene, 1.0 / 60.0);
            self.ui.update(scene, &self.controls, 1.0 / 60.0).unwrap();
        })
    }
}

/// What the player or the game does in a numbered frame.
type Action = fn(&mut Scene, &mut Controls, &mut Ui, usize);

const LIST_ROWS: &[(&str, Action)] = &[
    ("at rest", |_, _, _, _| {}),
    ("scrolled by the wheel", |_, controls, ui, frame| {
        controls.feed(InputEvent::Pointer(vec2(480.0, 270.0)));
        ui.turn_wheel(if frame % 40 < 20 { -1.0 } else { 1.0 });
    }),
    ("with the focus moving", |_, controls, _, frame| {
        controls.tap(if frame % 2 == 0 { Control::Down } else { Control::Up });
    }),
    ("running in a pause", |scene, _, _, _| scene.pause(scene.find("list").unwrap())),
    ("gaining a row", |scene, _, _, _| {
        let rows = scene.find("rows").unwrap();
        let first = scene.children(rows).next().unwrap();
        scene.despawn(first);
        scene.spawn_prefab("row", rows, Vec2::ZERO).unwrap();
    }),
];

pub fn run(filter: &Filter) {
    let gl = &mut Headless::new().unwrap();
    println!("\n## Screens, in CPU ms\n\n| 1,000 labels | unchanged | all changing |\n|---|---|---|");
    for word in ["Level", "Étage", "Этаж"].into_iter().filter(|_| filter.wants("screens labels")) {
        println!("| {word} 123 | {:.2} | {:.2} |", labels(gl, word, false), labels(gl, word, true));
    }
    println!("\n| a list | 100 rows | 10,000 |\n|---|---|---|");
    for (name, act) in LIST_ROWS.iter().filter(|(name, _)| filter.wants(&format!("screens list {name}"))) {
        let [short, long] = [100, 10_000].map(|rows| List::new(rows).time(gl, *act));
        println!("| {name} | {short:.3} | {long:.3} |");
    }
}
