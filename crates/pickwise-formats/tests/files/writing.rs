//! Chosen records, written to a new file.

use std::io::Cursor;

use pickwise_formats::{Chosen, Error, ReadOptions, Source, record, write_records};

use crate::common::read;

fn written(files: &[(&str, &str, &[u32])], name: &str) -> Result<Vec<u8>, Error> {
    let chosen = files.iter().map(|(name, text, indices)| {
        Chosen::new(Source::bytes(*name, text.as_bytes()), &ReadOptions::default(), indices)
    });
    let mut out = Cursor::new(Vec::new());
    write_records(&Vec::from_iter(chosen), name.as_ref(), &mut out).map(|()| out.into_inner())
}

#[test]
fn a_cell_that_a_spreadsheet_would_run_stays_text() {
    let table = "x,y,z,=name\n0,0,1,=1+1\n0,0,2,@SUM(A1)\n0,0,3,-4\n0,0,4,\"+a,\"\"b\"\"\"\n0,0,5,plain\n";
    let out = String::from_utf8(written(&[("a.csv", table, &[0, 1, 2, 3])], "b.csv").unwrap()).unwrap();
    assert_eq!(out, "x,y,z,'=name\n0,0,1,'=1+1\n0,0,2,'@SUM(A1)\n0,0,3,-4\n0,0,4,\"'+a,\"\"b\"\"\"\n");
}

#[test]
fn files_with_different_fields_share_one_table() {
    let files =
        [("a.csv", "x,y,z,depth\n1,2,3,9\n637000.125,5,6,7\n", &[1][..]), ("b.csv", "x,y,z,heat\n7,8,9,0.5\n", &[0])];
    assert_eq!(written(&files, "c.CSV").unwrap(), b"x,y,z,depth,heat\n637000.125,5,6,7,\n7,8,9,,0.5\n");
    let ply = written(&files, "c.ply").unwrap();
    assert_eq!(read("c.ply", &ply).1.points(), [[637_000.125, 5.0, 6.0], [7.0, 8.0, 9.0]]);
    assert_eq!(record(Source::bytes("c.ply", &ply), 1, &ReadOptions::default()).unwrap()[1].to_string(), "heat: 0.5");
}

#[test]
fn what_cannot_be_written_is_refused_with_the_cause() {
    let refusal = |indices, name| written(&[("a.xyz", "1 2 3\n4 5 6\n", indices)], name).unwrap_err().to_string();
    assert!(refusal(&[0], "b.laz").contains("as .ply or .csv"));
    assert!(refusal(&[0], "b.obj").contains(".las, .laz, .ply or .csv"));
    assert!(refusal(&[1, 0], "b.csv").contains("ascending"));
    assert!(refusal(&[2], "b.csv").contains("no record with the index 2"));
}
