//! The grid that a good programmer would write: dense, fitted to the scene, and filled by a counting sort.

use glam::Vec3;

pub struct PlainGrid<T> {
    /// Cells along each axis, with an empty rim.
    size: [usize; 3],
    cells: Vec<u32>,
    starts: Vec<u32>,
    sorted: Vec<T>,
    indices: Vec<u32>,
}

impl<T> Default for PlainGrid<T> {
    fn default() -> Self {
        let (cells, starts, sorted, indices) = Default::default();
        Self { size: [0; 3], cells, starts, sorted, indices }
    }
}

impl<T: Copy> PlainGrid<T> {
    pub fn fill(&mut self, items: &[T], cell_size: f32, place: impl Fn(&T) -> [f32; 3]) {
        let places = items.iter().map(|item| Vec3::from(place(item)));
        let (min, max) = places
            .clone()
            .fold((Vec3::MAX, Vec3::MIN), |(min, max), it| (min.min(it), max.max(it)));
        let cell = |place: Vec3| ((place - min) * (1.0 / cell_size)).as_uvec3();
        let size = cell(max) + glam::UVec3::new(3, 3, 1);
        self.size = size.to_array().map(|cells| cells as usize);
        self.cells.clear();
        self.cells
            .extend(places.map(cell).map(|it| (it.z * size.y + it.y + 1) * size.x + it.x + 1));

        self.starts.clear();
        self.starts.resize(self.size[0] * self.size[1] * (self.size[2] + 1) + 1, 0);
        self.cells.iter().for_each(|&cell| self.starts[cell as usize] += 1);
        let mut end = 0;
        for count in &mut self.starts {
            end += *count;
            *count = end;
        }
        self.sorted.resize(items.len(), items[0]);
        self.indices.resize(items.len(), 0);
        for (index, (&cell, &item)) in (0..).zip(self.cells.iter().zip(items)) {
            self.starts[cell as usize] -= 1;
            let position = self.starts[cell as usize] as usize;
            (self.sorted[position], self.indices[position]) = (item, index);
        }
    }

    /// Tests each item against the later half of the cells around it, a row at a time, and lists
    /// those that are near with no branch on the test.
    pub fn pairs(&self, pairs: &mut Vec<[u32; 2]>, are_near: impl Fn(&T, &T) -> bool) {
        let (row, plane) = (self.size[0], self.size[0] * self.size[1]);
        let rows = [0, row, plane - row, plane, plane + row];
        let rows = &rows[..if self.size[2] == 1 { 2 } else { 5 }];
        let mut len = 0;
        for cell in row + 1..plane * self.size[2] - row - 1 {
            for position in self.starts[cell] as usize..self.starts[cell + 1] as usize {
                let (item, index) = (&self.sorted[position], self.indices[position]);
                for &offset in rows {
                    let start = (self.starts[cell + offset - 1] as usize).max(position + 1);
                    let run = start..self.starts[cell + offset + 2] as usize;
                    if pairs.len() <= len + run.len() {
                        pairs.resize(len + run.len() + 64, [0; 2]);
                    }
                    for (other, &its_index) in
                        self.sorted[run.clone()].iter().zip(&self.indices[run])
                    {
                        pairs[len] = [index.min(its_index), index.max(its_index)];
                        len += usize::from(are_near(item, other));
                    }
                }
            }
        }
        pairs.truncate(len);
    }
}
