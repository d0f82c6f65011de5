//! A folder as tiles.

use std::fs;

use pickwise_formats::ReadOptions;

use crate::common::{sample, scratch};

#[test]
fn a_folder_lists_its_clouds_and_meshes_and_not_its_notes() {
    let folder = scratch("участок 7");
    assert!(pickwise_formats::tiles(&folder).unwrap_err().cause().contains("holds no file"));
    let tiles = [("a 点.XYZ", sample("text/bare.xyz")), ("b.stl", sample("stl/wedge.stl")), ("cut.laz", "LASF".into())];
    let others = [
        ("README.txt", "Scanned in May.\nTiles 1 2 3 are done.\nAsk Site Office\n"),
        (".b.xyz", "1 2 3"),
        ("a.json", "{}"),
    ];
    tiles.iter().for_each(|(name, text)| fs::write(folder.join(name), text).unwrap());
    others.iter().for_each(|(name, text)| fs::write(folder.join(name), text).unwrap());
    assert_eq!(pickwise_formats::tiles(&folder).unwrap(), tiles.map(|(name, _)| folder.join(name)));
    let error = pickwise_formats::info(&folder.join("gone.las"), &ReadOptions::default()).unwrap_err();
    assert!(error.to_string().ends_with("gone.las: there is no such file"));
}

#[test]
fn sub_folders_come_after_a_folders_own_tiles_and_each_only_once() {
    let folder = scratch("nested").join("site");
    let tiles = ["z.xyz", "a/m.xyz", "a/b/c.xyz", "north/a.xyz"].map(|name| folder.join(name));
    for file in tiles.iter().chain(&[folder.join(".cache/a.xyz"), folder.join("../outside.xyz")]) {
        fs::create_dir_all(file.parent().unwrap()).unwrap();
        fs::write(file, "1 2 3\n").unwrap();
    }
    #[cfg(unix)]
    for (target, link) in [("..", "a/up"), ("..", "out"), ("north", "same")] {
        std::os::unix::fs::symlink(target, folder.join(link)).unwrap();
    }
    assert_eq!(pickwise_formats::tiles(&folder).unwrap(), tiles);
}
