//! A matrix as a grid of numbers: arrays in each order, single rows and columns, and comparison.

/// Swaps the two indices of a grid.
#[inline]
pub(crate) const fn transposed<const INNER: usize, const OUTER: usize>(
    grid: [[f32; INNER]; OUTER],
) -> [[f32; OUTER]; INNER] {
    let mut result = [[0.0; OUTER]; INNER];
    let mut index = 0;
    while index < INNER * OUTER {
        result[index % INNER][index / INNER] = grid[index / INNER][index % INNER];
        index += 1;
    }
    result
}

/// Implements what follows from a type being `$cols` columns of `$rows` numbers.
macro_rules! column_storage {
    ($type:ident, [$column:ident; $cols:literal], rows: $rows:literal, len: $len:literal) => {
        impl $type {
            /// Creates a matrix from its entries, column by column.
            #[inline]
            #[must_use]
            pub const fn from_cols_array(array: &[f32; $len]) -> Self {
                bytemuck::must_cast(*array)
            }

            /// Returns the entries, column by column.
            #[inline]
            #[must_use]
            pub const fn to_cols_array(&self) -> [f32; $len] {
                bytemuck::must_cast(*self)
            }

            /// Creates a matrix from an array of columns.
            #[inline]
            #[must_use]
            pub const fn from_cols_array_2d(columns: &[[f32; $rows]; $cols]) -> Self {
                bytemuck::must_cast(*columns)
            }

            /// Returns an array of the columns.
            #[inline]
            #[must_use]
            pub const fn to_cols_array_2d(&self) -> [[f32; $rows]; $cols] {
                bytemuck::must_cast(*self)
            }

            /// Creates a matrix from its entries, row by row. It is still a matrix for column
            /// vectors, with any translation at the ends of the rows.
            #[inline]
            #[must_use]
            pub const fn from_rows_array(array: &[f32; $len]) -> Self {
                let rows: [[f32; $cols]; $rows] = bytemuck::must_cast(*array);
                Self::from_cols_array_2d(&$crate::algebra::matrix::transposed(rows))
            }

            /// Returns the entries, row by row.
            #[inline]
            #[must_use]
            pub const fn to_rows_array(&self) -> [f32; $len] {
                bytemuck::must_cast($crate::algebra::matrix::transposed(self.to_cols_array_2d()))
            }

            /// Imports a matrix that was written for row vectors (`v * M`, with any translation in
            /// the last row) and stored row by row, as in Direct3D and Unreal.
            ///
            /// The two transposes cancel, so no entry moves. Mind that their `a * b` is `b * a` here.
            #[inline]
            #[must_use]
            pub const fn from_row_vector_array(array: &[f32; $len]) -> Self {
                Self::from_cols_array(array)
            }

            /// Exports what [`from_row_vector_array`](Self::from_row_vector_array) imports.
            #[inline]
            #[must_use]
            pub const fn to_row_vector_array(&self) -> [f32; $len] {
                self.to_cols_array()
            }

            /// Returns a column.
            ///
            /// # Panics
            ///
            /// Panics if there is no such column.
            #[doc(alias = "GetColumn")]
            #[inline]
            #[must_use]
            #[track_caller]
            pub fn col(&self, index: usize) -> $column {
                bytemuck::must_cast_ref::<Self, [$column; $cols]>(self)[index]
            }

            /// Returns a column to write to.
            ///
            /// # Panics
            ///
            /// Panics if there is no such column.
            #[doc(alias = "SetColumn")]
            #[inline]
            #[must_use]
            #[track_caller]
            pub fn col_mut(&mut self, index: usize) -> &mut $column {
                &mut bytemuck::must_cast_mut::<Self, [$column; $cols]>(self)[index]
            }

            /// Returns whether no entry is infinite or NaN.
            #[inline]
            #[must_use]
            pub fn is_finite(&self) -> bool {
                (0..$cols).all(|index| self.col(index).is_finite())
            }

            /// Returns whether any entry is NaN.
            #[inline]
            #[must_use]
            pub fn is_nan(&self) -> bool {
                (0..$cols).any(|index| self.col(index).is_nan())
            }

            /// Returns whether each entry is within `max_abs_diff` of its twin in `rhs`. NaN and
            /// infinity are near nothing.
            #[inline]
            #[must_use]
            pub fn abs_diff_eq(&self, rhs: Self, max_abs_diff: f32) -> bool {
                (0..$cols).all(|index| self.col(index).abs_diff_eq(rhs.col(index), max_abs_diff))
            }
        }

        impl Default for $type {
            #[inline]
            fn default() -> Self {
                Self::IDENTITY
            }
        }

        impl From<[[f32; $rows]; $cols]> for $type {
            #[inline]
            fn from(columns: [[f32; $rows]; $cols]) -> Self {
                Self::from_cols_array_2d(&columns)
            }
        }

        impl From<$type> for [[f32; $rows]; $cols] {
            #[inline]
            fn from(matrix: $type) -> Self {
                matrix.to_cols_array_2d()
            }
        }

        /// Writes the list of columns.
        impl core::fmt::Display for $type {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                let columns: &[$column; $cols] = bytemuck::must_cast_ref(self);
                $crate::algebra::operators::write_list(f, columns)
            }
        }
    };
}

/// Implements [`column_storage`], and what needs rows as long as the columns.
macro_rules! square_storage {
    ($type:ident, [$column:ident; $size:literal], len: $len:literal) => {
        $crate::algebra::matrix::column_storage!($type, [$column; $size], rows: $size, len: $len);

        impl $type {
            /// Returns the matrix with rows and columns swapped.
            #[inline]
            #[must_use]
            pub const fn transpose(&self) -> Self {
                Self::from_rows_array(&self.to_cols_array())
            }

            /// Returns a row.
            ///
            /// # Panics
            ///
            /// Panics if there is no such row.
            #[doc(alias = "GetRow")]
            #[inline]
            #[must_use]
            #[track_caller]
            pub fn row(&self, index: usize) -> $column {
                self.transpose().col(index)
            }

            /// Replaces a row.
            ///
            /// # Panics
            ///
            /// Panics if there is no such row.
            #[doc(alias = "SetRow")]
            #[inline]
            #[track_caller]
            pub fn set_row(&mut self, index: usize, row: $column) {
                let mut rows = self.transpose();
                *rows.col_mut(index) = row;
                *self = rows.transpose();
            }

            /// Returns the entries from the top left to the bottom right.
            #[inline]
            #[must_use]
            pub fn diagonal(&self) -> $column {
                $column::from_array(core::array::from_fn(|index| self.col(index)[index]))
            }
        }
    };
}

pub(crate) use column_storage;
pub(crate) use square_storage;
