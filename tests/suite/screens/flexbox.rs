//! Random panels against a `TaffyTree` with plain styles. That checks what the library does in place of one: its
//! implementations of taffy's traits, its leaf sizes and rounding, and measuring a fixed panel without taffy.

use limn2d::macroquad::prelude::{Vec2, WHITE, vec2};
use limn2d::{Direction, ItemAlign, Justify, Node, Panel, Scene, Shape};
use taffy::prelude::*;

/// Art of this size or, with a `panel`, an empty panel that is padded out to it.
struct Item {
    size: Vec2,
    panel: Option<Panel>,
}

/// Lengths are in quarters, so that sums are exact and both sides round them alike.
fn random_length(random: &mut fastrand::Rng, most: u32) -> f32 {
    random.u32(..4 * most) as f32 / 4.0
}

fn random_panel(random: &mut fastrand::Rng) -> Panel {
    Panel {
        direction: random.choice([Direction::Column, Direction::Row]).unwrap(),
        columns: random.choice([None, None, None, Some(1), Some(2), Some(4)]).unwrap(),
        gap: vec2(random_length(random, 9), random_length(random, 9)),
        padding: [(); 4].map(|()| random_length(random, 9)),
        align: random.choice([ItemAlign::Start, ItemAlign::Center, ItemAlign::End, ItemAlign::Stretch]).unwrap(),
        justify: random.choice([Justify::Start, Justify::Center, Justify::End, Justify::SpaceBetween]).unwrap(),
        width: random.bool().then(|| random_length(random, 300)),
        height: random.bool().then(|| random_length(random, 300)),
        anchor: Vec2::ZERO,
        ..Panel::default()
    }
}

fn random_item(random: &mut fastrand::Rng) -> Item {
    let size = vec2(random.u32(1..60) as f32, random.u32(1..60) as f32);
    let panel = random.bool().then(|| Panel {
        padding: [size.x, size.y, 0.0, 0.0],
        width: random.bool().then_some(size.x),
        height: random.bool().then_some(size.y),
        grow: random.choice([0.0, 0.0, 0.25, 1.0, 3.0]).unwrap(),
        ..Panel::default()
    });
    Item { size, panel }
}

/// The box of the panel and then of each item, as left, top, width and height.
fn by_limn2d(panel: Panel, items: &[Item]) -> Vec<[f32; 4]> {
    let mut scene = Scene::new(Vec2::ONE);
    let top = scene.spawn(Node::default());
    *scene.panel_mut(top).unwrap() = panel;
    for item in items {
        let id = scene.spawn_in(top, Shape::rect(item.size, WHITE)).unwrap();
        if let Some(panel) = item.panel {
            *scene.panel_mut(id).unwrap() = panel;
        }
    }
    scene.lay_out();
    let boxes = scene.nodes().map(|id| scene.own_bounds(id).unwrap().offset(scene[id].position));
    boxes.map(|rect| [rect.x, rect.y, rect.w, rect.h]).collect()
}

fn by_taffy(panel: Panel, items: &[Item]) -> Vec<[f32; 4]> {
    let lay_out = |panel: Panel| {
        let mut tree = TaffyTree::<()>::new();
        let mut nodes: Vec<_> = items.iter().map(|item| tree.new_leaf(item_style(panel, item)).unwrap()).collect();
        let widest = items.iter().map(|item| item.size.x).fold(0.0, f32::max);
        nodes.insert(0, tree.new_with_children(panel_style(panel, widest), &nodes).unwrap());
        tree.compute_layout(nodes[0], Size::MAX_CONTENT).unwrap();
        let layouts = nodes.into_iter().map(|node| tree.layout(node).unwrap());
        layouts.map(|Layout { location, size, .. }| [location.x, location.y, size.width, size.height]).collect()
    };
    // A panel's size is rounded before its items are placed.
    let unrounded: Vec<_> = lay_out(panel);
    let [_, _, width, height] = unrounded[0];
    lay_out(Panel { width: Some(width), height: Some(height), ..panel })
}

fn panel_style(panel: Panel, widest_item: f32) -> Style {
    let [left, top, right, bottom] = panel.padding.map(length);
    let align = match panel.align {
        ItemAlign::Start => AlignItems::START,
        ItemAlign::Center => AlignItems::SAFE_CENTER,
        ItemAlign::End => AlignItems::SAFE_END,
        ItemAlign::Stretch => AlignItems::STRETCH,
    };
    let justify = match panel.justify {
        Justify::Start => JustifyContent::START,
        Justify::Center => JustifyContent::SAFE_CENTER,
        Justify::End => JustifyContent::SAFE_END,
        Justify::SpaceBetween => JustifyContent::SPACE_BETWEEN,
    };
    let style = Style {
        size: Size { width: panel.width.map_or(auto(), length), height: panel.height.map_or(auto(), length) },
        padding: Rect { left, top, right, bottom },
        gap: Size { width: length(panel.gap.x), height: length(panel.gap.y) },
        align_items: align,
        ..Style::default()
    };
    match (panel.columns, panel.direction) {
        (Some(columns), _) => Style {
            display: Display::Grid,
            grid_template_columns: vec![repeat(columns, vec![minmax(length(widest_item), fr(1.0))])],
            justify_items: align,
            align_content: justify,
            ..style
        },
        (None, Direction::Column) => Style { flex_direction: FlexDirection::Column, justify_content: justify, ..style },
        (None, Direction::Row) => Style { flex_direction: FlexDirection::Row, justify_content: justify, ..style },
    }
}

fn item_style(parent: Panel, item: &Item) -> Style {
    let mut style = Style {
        size: Size::from_lengths(item.size.x, item.size.y),
        min_size: Size { width: length(item.size.x), height: length(item.size.y) },
        flex_shrink: 0.0,
        ..Style::default()
    };
    let stretches = parent.align == ItemAlign::Stretch;
    if let Some(panel) = item.panel {
        style.flex_grow = panel.grow;
        let stretches_along = |direction| stretches && (parent.columns.is_some() || parent.direction != direction);
        if panel.width.is_none() && stretches_along(Direction::Row) {
            style.size.width = auto();
        }
        if panel.height.is_none() && stretches_along(Direction::Column) {
            style.size.height = auto();
        }
    } else if stretches {
        style.align_self = Some(AlignItems::SAFE_CENTER);
        style.justify_self = style.align_self;
    }
    style
}

#[test]
fn panels_place_their_items_as_css_does() {
    let random = &mut fastrand::Rng::with_seed(1);
    let mut rounded_apart = 0;
    for _ in 0..3000 {
        let panel = random_panel(random);
        let items: Vec<_> = (0..random.u32(1..8)).map(|_| random_item(random)).collect();
        let sizes: Vec<_> = items.iter().map(|item| item.size).collect();
        let (found, expected) = (by_limn2d(panel, &items), by_taffy(panel, &items));
        let is_near = found.as_flattened().iter().zip(expected.as_flattened()).all(|(a, b)| (a - b).abs() <= 1.0);
        assert!(is_near, "{found:?} is not {expected:?}, for {sizes:?} in {panel:?}");
        rounded_apart += u32::from(found != expected);
    }
    // Spare room that is shared in thirds is not exact, and may then fall on either side of a half.
    assert!(rounded_apart < 30, "{rounded_apart}");
}
