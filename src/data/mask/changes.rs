//! What changed between two masks.

use super::Mask;
use crate::checks::check_lengths;

impl Mask {
    /// Sets `entered` to the bits that are set now and were not in `previous`, and `left` to those
    /// that were and are not now. It allocates nothing.
    ///
    /// If entities were added since, [`resize`](Self::resize) `previous` with clear bits first.
    ///
    /// ```
    /// # use swathe::Mask;
    /// let mut previous: Mask = [true, true, false].into_iter().collect();
    /// let mut seen: Mask = [false, true, true].into_iter().collect();
    /// let (mut entered, mut left) = (Mask::new(3), Mask::new(3));
    /// seen.changes_since(&previous, &mut entered, &mut left);
    /// assert!(entered.iter_ones().eq([2]) && left.iter_ones().eq([0]));
    /// std::mem::swap(&mut seen, &mut previous); // ready for the next frame
    /// ```
    ///
    /// # Panics
    ///
    /// Before it writes anything, if the lengths differ.
    #[doc(alias = "onStateChanged", alias = "OnBecameVisible", alias = "OnBecameInvisible")]
    #[track_caller]
    pub fn changes_since(&self, previous: &Self, entered: &mut Self, left: &mut Self) {
        for other in [self.len, previous.len, left.len] {
            check_lengths("changes_since", entered.len, other);
        }
        let outputs = entered.words.iter_mut().zip(&mut left.words);
        for ((entered, left), (now, before)) in outputs.zip(self.words.iter().zip(&previous.words))
        {
            (*entered, *left) = (now & !before, before & !now);
        }
    }
}
