//! Integration, damping, springs and steering.

mod known_answers;
