//! Searches a grid. Only the points that are claimed, or that the game has described, have slots.

use super::known::KnownTargets;
use super::node::squared_length;
use crate::choose::{Search, TargetRef};
use crate::grid::{Grid, MOST_SPACINGS};
use crate::hash::Map;
use crate::lanes::{BLOCK, Bits, Lanes, Row, Simd, Work};
use crate::store::clone_in_place;

/// The most indices that a search goes through, along one axis.
const WIDEST: usize = 2 * MOST_SPACINGS as usize + 8;

/// How many points are written at a time. Writing too many is quicker than a loop of uncertain length.
const STRIDE: usize = 12;

/// How many rows of points share a patch.
const ROWS: u64 = 16;

/// Which points have slots. A patch has a word for each of some rows, and a bit in it for each of a stretch of ids.
#[derive(Default)]
pub(super) struct Slotted {
    patches: Map<u64, [Bits; ROWS as usize]>,
}

clone_in_place!(Slotted { patches });

/// The key of a point's patch, and its row there.
#[inline(always)]
fn patch_of(id: u64) -> (u64, usize) {
    let row = id / Grid::NEXT_ROW % ROWS;
    ((id - row * Grid::NEXT_ROW) / BLOCK as u64, row as usize)
}

impl Slotted {
    pub fn toggle(&mut self, id: u64) {
        let (key, row) = patch_of(id);
        let patch = self.patches.entry(key).or_default();
        patch[row] ^= 1 << (id % BLOCK as u64);
        if patch.iter().fold(0, |any, word| any | word) == 0 {
            self.patches.remove(&key);
        }
    }

    /// For each row from that of `corner` on, sets a bit for each of at least `width` ids from there.
    #[inline(always)]
    fn read(&self, corner: u64, width: usize, rows: &mut [u128]) {
        let skipped = (corner % BLOCK as u64) as u32;
        for stretch in 0..(skipped + width as u32).div_ceil(Bits::BITS) {
            let mut done = 0;
            while done < rows.len() {
                let (key, first) = patch_of(corner + done as u64 * Grid::NEXT_ROW);
                let patch = self.patches.get(&(key + u64::from(stretch)));
                for (row, &word) in rows[done..]
                    .iter_mut()
                    .zip(patch.map_or(&[][..], |it| &it[first..]))
                {
                    *row |= match stretch {
                        0 => u128::from(word >> skipped),
                        _ => u128::from(word) << (stretch * Bits::BITS - skipped),
                    };
                }
                done += ROWS as usize - first;
            }
        }
    }
}

impl KnownTargets<'_> {
    /// Replaces `found` with all the points in reach, in the order of their ids. A search with no bound reaches as far as the kind's `within`.
    pub(super) fn list_points(
        &self,
        simd: Simd,
        grid: Grid,
        search: Search,
        found: &mut Vec<TargetRef>,
    ) {
        let reach = match search.within {
            f32::INFINITY => self.of.within().min(MOST_SPACINGS * grid.spacing),
            within => within,
        };
        simd.run_narrow(ListPoints {
            known: self,
            grid,
            reach,
            needs_room: search.needs_room,
            found,
        });
    }
}

struct ListPoints<'a> {
    known: &'a KnownTargets<'a>,
    grid: Grid,
    reach: f32,
    needs_room: bool,
    found: &'a mut Vec<TargetRef>,
}

impl Work for ListPoints<'_> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) {
        let Self {
            known,
            grid,
            reach,
            found,
            ..
        } = self;
        let from = known.position();
        let [along, across] = [0, grid.axis].map(|axis| grid.indices(from[axis], reach));
        let [rows, width] = [&along, &across]
            .map(|it| (it.end() + 1 - it.start()).clamp(0, WIDEST as i64) as usize);
        let corner = Grid::id(*along.start(), *across.start());
        let mut slotted = [0; WIDEST];
        known
            .of
            .store
            .slotted
            .read(corner, width, &mut slotted[..rows]);
        let mut offsets = Row([f32::NAN; WIDEST]);
        for (offset, j) in offsets.0[..width].iter_mut().zip(*across.start()..) {
            *offset = grid.coordinate(j) - from[grid.axis];
        }
        let upward = 3 - grid.axis;
        let rise = lanes.splat(known.of.table.positions.get(known.row)[upward] - from[upward]);
        let has_room = !self.needs_room || known.has_room(TargetRef::ABSENT);

        found.resize(rows * width + STRIDE, TargetRef::NOTHING);
        let mut count = 0;
        let mut distances = Row([0.0; WIDEST + STRIDE]);
        for (row, &slotted) in (0..).zip(&slotted[..rows]) {
            let x = lanes.splat(grid.coordinate(along.start() + row) - from[0]);
            let mut in_reach = 0;
            for at in (0..width).step_by(L::WIDTH) {
                let offset = lanes.load(&offsets, at);
                let way = if grid.axis == 1 {
                    [x, offset, rise]
                } else {
                    [x, rise, offset]
                };
                let distance = squared_length(way).sqrt();
                distance.store(&mut distances, at);
                in_reach |= u128::from(L::bits(distance.at_most(lanes.splat(reach)))) << at;
            }
            let first = corner + row as u64 * Grid::NEXT_ROW;
            let mut left = if has_room {
                in_reach
            } else {
                in_reach & slotted
            };
            while left != 0 {
                let start = left.trailing_zeros() as usize;
                // The points in reach lie side by side, so most rows are one stretch of those with no slot.
                let plain = ((left & !slotted) >> start).trailing_ones() as usize;
                left &= !0 << (start + plain.max(1));
                if plain == 0 {
                    let point = known.find(first + start as u64);
                    if let Some(point) =
                        point.filter(|it| !self.needs_room || known.has_room(it.slot))
                    {
                        found[count] = point;
                        count += 1;
                    }
                }
                for done in (0..plain).step_by(STRIDE) {
                    let id = first + (start + done) as u64;
                    let points = found[count + done..][..STRIDE].iter_mut().zip(id..);
                    for ((point, id), &distance) in
                        points.zip(&distances.0[start + done..][..STRIDE])
                    {
                        *point = TargetRef {
                            id,
                            distance,
                            ..TargetRef::NOTHING
                        };
                    }
                }
                count += plain;
            }
        }
        found.truncate(count);
    }
}
