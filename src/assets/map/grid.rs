//! Where cells lie. Every pattern is treated as rows of evenly spaced cells, in the order they are drawn.

use std::ops::RangeInclusive;

use macroquad::math::{IVec2, Vec2, ivec2, vec2};

use crate::geometry::{Area, Bounds, snap};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Pattern {
    /// `leftwards` and `upwards` reverse the drawing order.
    Orthogonal {
        leftwards: bool,
        upwards: bool,
    },
    Isometric,
    /// Every other row, or every other column if `columns`, is shifted by half a cell.
    /// The cells are diamonds or, given a `side`, hexagons.
    Staggered {
        columns: bool,
        even: bool,
        side: Option<i32>,
    },
}

/// A cell by its row on the screen and its position along that row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Place {
    pub row: i32,
    pub column: i32,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Grid {
    pub pattern: Pattern,
    /// The size of one cell's bounding box.
    pub size: Vec2,
    /// From one column to the next, and from one row to the next.
    step: Vec2,
    /// The top left of the box at row 0, column 0, before that row's shift.
    origin: Vec2,
}

impl Grid {
    pub fn new(pattern: Pattern, size: IVec2) -> Self {
        let (size, step) = match pattern {
            Pattern::Orthogonal { .. } => (size, size.as_vec2()),
            Pattern::Isometric => (size, size.as_vec2() * vec2(1.0, 0.5)),
            Pattern::Staggered { columns, side, .. } => {
                // Tiled rounds staggered cells down to even sizes.
                let size = (size & !1).max(IVec2::splat(2));
                let advance = |length: i32| (length - side.unwrap_or(0)) / 2 + side.unwrap_or(0);
                let step =
                    if columns { ivec2(2 * advance(size.x), size.y / 2) } else { ivec2(size.x, advance(size.y)) };
                (size, step.as_vec2())
            }
        };
        Self { pattern, size: size.as_vec2(), step, origin: Vec2::ZERO }
    }

    /// The same grid, with the top left of the bounding box of `cells` at zero.
    pub fn starting_at(self, cells: Area) -> Self {
        let first = cells.min.as_vec2();
        let top_left = match self.pattern {
            Pattern::Isometric => vec2(first.x - (cells.max.y - 1) as f32, first.x + first.y) * self.size / 2.0,
            Pattern::Staggered { columns: true, .. } => first * self.step * vec2(0.5, 2.0),
            _ => first * self.step,
        };
        Self { origin: -top_left, ..self }
    }

    pub fn is_orthogonal(&self) -> bool {
        matches!(self.pattern, Pattern::Orthogonal { .. })
    }

    pub fn is_hexagonal(&self) -> bool {
        matches!(self.pattern, Pattern::Staggered { side: Some(_), .. })
    }

    #[inline]
    pub fn place(&self, cell: IVec2) -> Place {
        match self.pattern {
            Pattern::Isometric => Place { row: cell.x + cell.y, column: cell.x },
            Pattern::Staggered { columns: true, even, .. } => {
                Place { row: 2 * cell.y + (cell.x & 1 ^ i32::from(even)), column: cell.x >> 1 }
            }
            _ => Place { row: cell.y, column: cell.x },
        }
    }

    /// The inverse of [`Self::place`].
    #[inline]
    pub fn cell(&self, Place { row, column }: Place) -> IVec2 {
        match self.pattern {
            Pattern::Isometric => ivec2(column, row - column),
            Pattern::Staggered { columns: true, even, .. } => ivec2(2 * column + (row & 1 ^ i32::from(even)), row >> 1),
            _ => ivec2(column, row),
        }
    }

    /// The bottom left of the cell's box, on which its tile stands.
    /// It is on a whole pixel even for diamonds of odd sizes, so that tiles are crisp and sums are exact.
    #[inline]
    pub fn foot(&self, place: Place) -> Vec2 {
        let exact = self.bottom_left(place);
        if self.pattern == Pattern::Isometric { snap(exact) } else { exact }
    }

    #[inline]
    fn bottom_left(&self, Place { row, column }: Place) -> Vec2 {
        self.origin + self.step * vec2(column as f32 + self.indent(row), row as f32) + self.size * Vec2::Y
    }

    /// How far a row is moved to the right, in columns.
    #[inline]
    pub fn indent(&self, row: i32) -> f32 {
        let half_steps = match self.pattern {
            Pattern::Orthogonal { .. } => 0,
            Pattern::Isometric => -row,
            Pattern::Staggered { even, .. } => row & 1 ^ i32::from(even),
        };
        half_steps as f32 / 2.0
    }

    /// Takes a cell's foot, before it is rounded, to its column plus its [indent](Self::indent), and its row.
    #[cfg(feature = "bodies")]
    pub fn feet_to_places(&self) -> macroquad::math::Affine2 {
        let first = self.origin + self.size * Vec2::Y;
        macroquad::math::Affine2::from_scale_angle_translation(self.step.recip(), 0.0, -first / self.step)
    }

    #[inline]
    pub fn center(&self, place: Place) -> Vec2 {
        self.bottom_left(place) + self.size * vec2(0.5, -0.5)
    }

    /// The rows whose feet may lie in `feet` once they are rounded.
    pub fn rows(&self, feet: Bounds) -> RangeInclusive<i32> {
        steps_between(feet.min.y - 0.5, feet.max.y, self.origin.y + self.size.y, self.step.y)
    }

    /// The columns of `row` whose feet lie in `feet`.
    pub fn columns(&self, row: i32, feet: Bounds) -> RangeInclusive<i32> {
        steps_between(feet.min.x, feet.max.x, self.foot(Place { row, column: 0 }).x, self.step.x)
    }

    /// How far a cell's corners are cut back, as a fraction of half its size: 0 leaves a rectangle, 1 a diamond.
    fn bevel(&self) -> Vec2 {
        match self.pattern {
            Pattern::Orthogonal { .. } => Vec2::ZERO,
            Pattern::Staggered { columns: true, side: Some(side), .. } => vec2(1.0 - side as f32 / self.size.x, 1.0),
            Pattern::Staggered { columns: false, side: Some(side), .. } => vec2(1.0, 1.0 - side as f32 / self.size.y),
            _ => Vec2::ONE,
        }
    }

    /// The cell's edge, clockwise. Some points may coincide.
    pub fn outline(&self, place: Place) -> [Vec2; 8] {
        let (center, Vec2 { x, y }) = (self.center(place), 1.0 - self.bevel());
        let points = [(-1.0, -y), (-x, -1.0), (x, -1.0), (1.0, -y), (1.0, y), (x, 1.0), (-x, 1.0), (-1.0, y)];
        points.map(|point| center + Vec2::from(point) * self.size / 2.0)
    }

    /// The cell that holds `point`.
    pub fn place_at(&self, point: Vec2) -> Place {
        const FAR: f32 = (1 << 28) as f32;
        let whole = |steps: f32| steps.floor().clamp(-FAR, FAR) as i32;
        let in_row =
            |row| Place { row, column: whole((point.x - self.bottom_left(Place { row, column: 0 }).x) / self.step.x) };
        let lower = in_row(whole((point.y - self.origin.y) / self.step.y));
        // The point lies level with the top of the lower cell: inside it, or in the notch that the row above fills.
        let (bevel, offset) = (self.bevel(), (point - self.center(lower)).abs() * 2.0 / self.size);
        let past_bevel = (offset - 1.0 + bevel).dot(vec2(bevel.y, bevel.x)) > bevel.x * bevel.y;
        if past_bevel { in_row(lower.row - 1) } else { lower }
    }

    /// The origin of Tiled's own canvas, for a map that says it has this many rows.
    pub fn canvas_origin(&self, rows: i32) -> Vec2 {
        let shift = if self.pattern == Pattern::Isometric { (rows - 1) as f32 / 2.0 } else { 0.0 };
        self.origin - Vec2::X * self.size.x * shift
    }

    /// From Tiled's object coordinates to ours.
    pub fn project(&self, point: Vec2) -> Vec2 {
        let apex = if self.pattern == Pattern::Isometric { vec2(self.size.x / 2.0, 0.0) } else { Vec2::ZERO };
        self.origin + apex + self.project_vector(point)
    }

    pub fn project_vector(&self, vector: Vec2) -> Vec2 {
        match self.pattern {
            Pattern::Isometric => vec2((vector.x - vector.y) * self.size.x / self.size.y, vector.x + vector.y) / 2.0,
            _ => vector,
        }
    }
}

/// Each `n` for which `start + n * step` lies between `from` and `to`.
fn steps_between(from: f32, to: f32, start: f32, step: f32) -> RangeInclusive<i32> {
    ((from - start) / step).ceil() as i32..=((to - start) / step).floor() as i32
}
