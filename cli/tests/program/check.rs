use swathe::{Backend, Kernels};

use crate::support::{Folder, assert_has};

#[test]
fn with_no_arguments_it_names_the_chosen_backend() {
    let table = Folder::new().prints("");
    let ending = format!("chose {}", Kernels::detect().backend());
    assert!(table.lines().next().unwrap().ends_with(&ending), "{table}");
    assert_eq!(table.matches("same bits").count(), 3 * Backend::available().count());
}

#[test]
fn info_lists_the_backends_and_the_build() {
    let info = Folder::new().prints("info");
    let backends: Vec<&str> = Backend::available().map(Backend::name).collect();
    assert_has(&info, &format!("backends {}\n", backends.join(", ")));
    assert_has(&info, swathe::BuildInfo::CURRENT.target);
}

#[test]
fn check_covers_every_backend_and_shows_no_progress_in_a_pipe() {
    let (stdout, stderr) = Folder::new().exits_with(0, "check --pass bounds,points_in_cone");
    for backend in Backend::available() {
        assert_has(&stdout, &format!("{backend} ok: the reference's bits and hashes in 2 passes"));
    }
    assert_eq!(stderr, "");
}

#[test]
fn the_list_is_the_whole_catalogue() {
    let list = Folder::new().prints("check --list");
    assert!(list.lines().eq(swathe_catalogue::passes().map(|pass| pass.name)));
}

#[test]
fn what_does_not_exist_is_named() {
    let folder = Folder::new();
    folder.refuses("check --pass points_in_conee", "similar names: points_in_cone");
    folder.refuses("bench --pass zzz", "unknown pass `zzz`");
    let absent = Backend::ALL.iter().find(|backend| !backend.is_available()).unwrap();
    folder.refuses(&format!("check --backend {absent}"), &format!("this CPU lacks {absent}"));
}
