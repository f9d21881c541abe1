//! Gives a map's layer or object what it draws in the editor, with the changes that the scene makes to that.

use macroquad::color::BLANK;
use macroquad::math::Vec2;

use super::expand::{Expander, Style};
use crate::assets::{Content, Fill, Map, MapNode, solidity};
use crate::format::schema::NodeDesc;
use crate::format::syntax::Description;
use crate::scene::{Art, Layout, Node, Playback, Shape, Sprite, Template, Text, TextAlign, TileLayer};

impl Expander<'_, '_> {
    /// A drawable that the style gives in full replaces the map's. One that it gives in part changes the map's.
    pub fn add_content(&mut self, from: &MapNode, style: &Style, template: &mut Template) {
        // An editor's shape is at opacity 0, which must not hide what the scene has put on it.
        let is_zone = matches!(from.content, Content::Zone { .. });
        let shines = template.notes.lighting().light.is_some();
        if style.replaces_content || (is_zone && (template.node.draws() || shines || template.extent().nodes > 1)) {
            return;
        }
        let (own, desc, node) = (as_node(self.map, from), &style.desc, &mut template.node);
        let is_kept = |field, has_value| has_value || !desc.writes(field);
        node.hotspot = desc.hotspot.unwrap_or(node.hotspot || own.hotspot);
        if let Some(sprite) = own.sprite.filter(|_| node.sprite.is_none() && is_kept("sprite", desc.sprite.is_some())) {
            let changed =
                desc.sprite.as_ref().and_then(|changes| self.loader.sprite_over(changes, Some((*sprite).clone())));
            node.sprite = Some(changed.map_or(sprite, Into::into));
            node.scale *= own.scale;
        }
        if let Some(layer) = own.tiles.filter(|_| node.tiles.is_none() && is_kept("tiles", desc.tiles.is_some())) {
            node.tiles = match &desc.tiles {
                Some(changes) => self.loader.edit_tiles(changes, *layer).map(Box::new),
                None => Some(layer),
            };
        }
        if let Some(shape) = own.shape.filter(|_| is_kept("shape", desc.shape.is_some())) {
            node.opacity *= if desc.shape.is_some() { 1.0 } else { own.opacity };
            node.shape = Some(desc.shape.iter().fold(*shape, |shape, changes| changes.apply(shape)).into());
        }
        if let Some(text) = own.text.filter(|_| is_kept("text", desc.text.is_some())) {
            node.text = match (&desc.text, node.text.take()) {
                (Some(changes), Some(given)) => {
                    let mut text = changes.apply(*text);
                    text.string = if changes.text.is_some() { given.string } else { text.string };
                    text.font = given.font;
                    Some(text.into())
                }
                _ => Some(text),
            };
        }
        self.refuse_changes_to_nothing(from, desc, node);
    }

    fn refuse_changes_to_nothing(&mut self, from: &MapNode, desc: &NodeDesc, node: &Node) {
        let unapplied = [
            ("sprite", desc.sprite.as_ref().map(|sprite| sprite.head).filter(|_| node.sprite.is_none())),
            ("shape", desc.shape.as_ref().map(|shape| shape.head).filter(|_| node.shape.is_none())),
            ("tiles", desc.tiles.as_ref().map(|tiles| tiles.head).filter(|_| node.tiles.is_none())),
        ];
        for (field, head) in unapplied {
            if let Some(head) = head.filter(|_| self.loader.report.is_clean()) {
                let message =
                    format_args!("{:?} in the map has no `{field}` to change; give a whole one", from.label());
                self.loader.report.refuse::<()>(head.pos, message);
            }
        }
    }
}

fn as_node(map: &Map, from: &MapNode) -> Node {
    let sheet = map.tileset.sheet();
    let sprite = |art, anchor| Sprite { anchor: Some(anchor), tint: from.tint, ..Sprite::new(art) };
    let from_sheet =
        |frame, animation| Art::Sheet(Playback { frame, animation, ..Playback::new(sheet.clone()) }.into());
    match from.content {
        Content::Nothing => Node::default(),
        Content::Tiles(index) => {
            let mut layer = TileLayer::of(map, index);
            layer.tint = from.tint;
            layer.solid = solidity(&from.properties) == Some(true);
            layer.into()
        }
        Content::Picture { frame, animation, anchor, scale, flip } => {
            let sprite = Sprite { flip_x: flip.x, flip_y: flip.y, ..sprite(from_sheet(frame, animation), anchor) };
            Node { scale, ..sprite.into() }
        }
        Content::Backdrop { frame, repeat } => {
            let size = Vec2::select(repeat, Vec2::INFINITY, sheet.frames()[frame].region.size());
            let layout = repeat.any().then(|| Layout::Tiled(size).into());
            Sprite { layout, ..sprite(from_sheet(frame, None), Vec2::ZERO) }.into()
        }
        Content::Image { ref image, region, anchor, scale, fill } => {
            let layout = match fill {
                Fill::Once => None,
                Fill::Tiled(size) => Some(Layout::Tiled(size).into()),
                Fill::Sliced { size, borders } => Some(Layout::Sliced { size, borders }.into()),
            };
            Node {
                scale,
                ..Sprite { region: Some(region), layout, ..sprite(Art::Image(image.clone()), anchor) }.into()
            }
        }
        Content::Text { ref string, size, wrap, anchor } => {
            let mut text = Text::new(string, size, from.tint);
            text.align = [TextAlign::Left, TextAlign::Center, TextAlign::Right][(2.0 * anchor.x) as usize];
            text.wrap = wrap;
            text.anchor = anchor;
            text.into()
        }
        // Invisible, but it can be measured and, if it has a name, picked.
        Content::Zone { ref points, closed } => {
            let shape = if closed { Shape::polygon(points, BLANK) } else { Shape::line(points, 1.0, BLANK) };
            Node { opacity: 0.0, hotspot: !from.name.is_empty(), ..shape.into() }
        }
    }
}
