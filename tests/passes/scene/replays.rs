//! What a forest does depends only on what it holds, so a game that is saved and loaded plays the same.

use swathe::{Forest, HierarchyError, Kernels};
use swathe_catalogue::Random;

use super::forest::below;

#[test]
fn the_lowest_free_index_is_handed_out() -> Result<(), HierarchyError> {
    for removals in [[1, 2], [2, 1]] {
        let mut forest = Forest::new(Kernels::detect(), [None; 4])?;
        removals.into_iter().try_for_each(|node| forest.remove(node))?;
        assert_eq!([forest.insert(None)?, forest.insert(None)?, forest.insert(None)?], [1, 2, 4]);
    }
    Ok(())
}

/// Few parents have long lists with close members, and many have short ones with distant members.
#[test]
fn children_rise_in_whatever_order_they_came() -> Result<(), HierarchyError> {
    let (random, len) = (&mut Random::new(2, false), 5000);
    for tops in [1, 30, 1000] {
        let mut parents = vec![None; len];
        let mut forest = Forest::new(Kernels::detect(), parents.clone())?;
        for _ in 0..2 * len {
            let node = tops + below(random, len - tops);
            parents[node] = Some(below(random, tops));
            forest.set_parent(node, parents[node])?;
        }
        assert!((0..tops).all(|top| forest.children(top).is_sorted()));
        assert!(forest == Forest::new(Kernels::detect(), parents)?);
    }
    Ok(())
}

#[cfg(feature = "serde")]
mod stored {
    use swathe::{Affine3, Mask};

    use super::*;

    /// The text and bytes here are in users' files.
    #[test]
    fn a_forest_is_its_parents_and_its_free_indices() -> Result<(), HierarchyError> {
        let mut forest = Forest::new(Kernels::detect(), [Some(2), None, None, Some(0)])?;
        forest.remove(3)?;
        forest.remove(1)?;
        let json = r#"{"parents":[2,null,null,null],"free":[1,3]}"#;
        let bytes = [4, 1, 2, 0, 0, 0, 2, 1, 3];
        assert_eq!(serde_json::to_string(&forest).unwrap(), json);
        assert_eq!(postcard::to_allocvec(&forest).unwrap(), bytes);
        assert_eq!(postcard::from_bytes::<Forest>(&bytes).unwrap(), forest);

        let (mut loaded, mut written) =
            (serde_json::from_str::<Forest>(json).unwrap(), Mask::new(4));
        assert_eq!(loaded, forest);
        loaded.propagate(Affine3::IDENTITY, &Mask::new(4), &mut [Affine3::ZERO; 4], &mut written);
        assert!(written.iter_ones().eq([0, 2]));
        assert_eq!([loaded.insert(None)?, loaded.insert(None)?, loaded.insert(None)?], [1, 3, 4]);
        Ok(())
    }

    #[test]
    fn a_stored_forest_is_checked() {
        for (parents, free, cause) in [
            ("[1,0]", "[]", "node 0 is its own ancestor"),
            ("[null,2]", "[]", "node 1 has the parent 2"),
            ("[null]", "[1]", "the free index 1 of a forest is past the end"),
            ("[null]", "[0,0]", "the free index 0 of a forest is listed twice"),
            ("[null,0]", "[1]", "the free index 1 of a forest has a parent"),
            ("[null,0]", "[0]", "the free index 0 of a forest has a child"),
        ] {
            let json = format!(r#"{{"parents":{parents},"free":{free}}}"#);
            let error = serde_json::from_str::<Forest>(&json).unwrap_err().to_string();
            assert!(error.starts_with(cause), "{error}");
        }
    }
}
