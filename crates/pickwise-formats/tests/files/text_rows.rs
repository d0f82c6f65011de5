//! Rows that are missing, bad, or very many.

use std::fmt::Write;

use crate::common::{fields, read, refused, warnings};

#[test]
fn a_row_without_a_position_is_skipped_and_keeps_its_place() {
    for missing in [
        "",
        "NaN",
        "n/a",
        "NULL",
        "inf",
        "#N/A",
        "-1.#IND",
        "-3.4028235e38",
        "3.40282e+38",
        "-3.4e38",
        "-1.7976931348623157e308",
    ] {
        for s in [",", "\t"] {
            let text = format!("x,y,z,name\n{missing},2,3,a\n\n4,5,6,b\n7,{missing},9,c\n").replace(',', s);
            let (info, content) = read("a.csv", &text);
            assert_eq!((content.records, info.skipped), (vec![None, Some([4.0, 5.0, 6.0]), None], 2), "{text}");
            assert!(warnings(&info).contains("line 2"));
            assert_eq!(fields("a.csv", &text, 1), "name: b");
        }
    }
}

#[test]
fn a_bad_row_is_reported_with_its_line_wherever_it_stands() {
    for bad in ["1.5,abc,3.5", "about 1.5,2.5,3.5", "1.5,2.5", "#DIV/0!,2.5,3.5", "1.5.2,2.5,3.5", "1.5,2.5,3.5m"] {
        for header in ["", "x,y,z\n", "Title\r\n\r\nx,y,z\r\n"] {
            for before in [0, 1, 3] {
                let text = format!("{header}{}{bad}\n{}", "1.5,2.5,3.5\n".repeat(before), "4.5,5.5,6.5\n".repeat(3));
                let error = crate::common::try_read("a.csv", &text, None).expect_err(&text);
                assert_eq!(error.line(), Some((header.lines().count() + before + 1) as u64), "{error}\n{text}");
            }
        }
    }
}

#[test]
fn cells_that_slipped_are_not_misread_in_silence() {
    assert_eq!(refused("a.csv", "x,y,z\n1,2,3\n1,2,3\n1,5,2,3\n", "has 4 values").line(), Some(4));
    assert!(warnings(&read("a.csv", "x,y,z,name\n1,2,3,a\n1,2,3,b\n1,5,2,3,c\n").0).contains("line 4"));
    assert!(warnings(&read("a.xyz", "0 abc 0\n1.5 2 3\n1.5 2 4\n").0).contains("line 1"));
    refused("a.xyz", "1.5 2 3.25 9\n1.5 2 3.25 9\n1.5 2 3.", "cut short");
}

#[test]
fn a_row_with_a_missing_coordinate_never_takes_the_next_column() {
    for (text, line) in [
        ("1.5 2 3 9\n1.5 2 3 9\n2 3 9\n", 3),
        ("2.5 3 9\n1.5 2 3 9\n", 1),
        ("x y z i\n2 3 9\n2 3 9\n1.5 2 3 9\n", 2),
        ("x,y,z,i\n1.5,2,3,9\n2,3,9\n1.5,2,3,9\n", 3),
        ("x,y,z,i,name\n1.5,2,3,9,oak\n2,3,9,elm\n1.5,2,3,9,ash\n", 3),
        ("x y z i name\n1.5 2 3 9 oak\n2 3 9 old elm\n1.5 2 3 9 ash\n", 3),
    ] {
        assert_eq!(refused("a.txt", text, "lacks a number").line(), Some(line), "{text}");
    }
    assert!(warnings(&read("a.txt", "x y z i\n2 3 9\n").0).contains("has 4 columns but the first rows have 3"));
    refused("a.csv", "1.5,2.5,,9\n1.6,2.6,,8\n", "may be a missing coordinate");
    for text in ["x\ty\tz\ti\n1\t2\t\t9\n", "x\ty\tz\ti\tname\n1\t\t3\t9\toak\n", "x y z i\n1 2 NaN 9\n"] {
        assert_eq!(read("a.txt", text).1.records, [None], "{text}");
    }
    for text in ["x y z name\n1 2 3\n4 5 6 old oak\n", "x,y,z,i\n1,2,3,\n4,5,6,9\n", "1\t\t2\t3\n4.5\t5\t6\n"] {
        assert_eq!(read("a.txt", text).0.points, 2, "{text}");
    }
}

#[test]
fn a_header_in_a_comment_may_have_no_break_spaces() {
    for gap in ["\u{a0}", "\u{a0} "] {
        let text = format!("% time{gap}north{gap}east{gap}up\n0.1 1.5 2.5 3.5\n");
        assert_eq!(read("a.txt", text).1.points(), [[2.5, 1.5, 3.5]]);
    }
}

#[test]
fn a_row_behind_a_comment_mark_is_never_dropped_in_silence() {
    for mark in ["#", "# ", "//", "% ", "!"] {
        for (header, row) in [("", "1.5 2 3\n"), ("x,y,z\n", "1.5,2,3\n"), ("name;x;y;z\n", "well;1,5;2;3\n")] {
            for before in [0, 2] {
                let text = format!("{header}{}{mark}{row}{row}{mark}a remark\n", row.repeat(before));
                let (info, line) = (read("a.txt", &text).0, header.lines().count() + before + 1);
                assert_eq!(info.points, before as u64 + 1, "{text}");
                assert!(warnings(&info).ends_with(&format!("were left out, the first on line {line}")), "{text}");
            }
            refused("a.txt", format!("{header}{mark}{row}{mark}{row}"), "comment mark (#");
        }
    }
    assert_eq!(warnings(&read("a.csv", "x,y,z\n# day 2 of 3\n1,2,3\n# the end\n").0), "");
    assert_eq!(read("a.csv", "name,x,y,z\n#1,1,2,3\nwell,4,5,6\n").0.points, 2);
}

#[test]
fn counts_are_held_against_the_rows() {
    assert_eq!(read("a.pts", "1\n1 2 3\n2\n4 5 6\n7 8 9\n").0.points, 3);
    refused("a.asc", "//X,Y,Z\n5\n1,2,3\n", "announces 5 points but holds 1");
    refused("a.pts", "2000000000\n1 2 3\n", "announces 2000000000 points but holds 1");
    assert!(warnings(&read("a.pts", "1\n1 2 3\n4 5 6\n").0).contains("announces 1 points but holds 2"));
}

#[test]
fn a_table_without_rows_is_an_empty_cloud() {
    for text in ["x,y,z\n", "name;X;Y;Z", "//X Y Z\n", "0\n"] {
        let info = read("a.csv", text).0;
        assert_eq!((info.points, info.min), (0, None));
    }
    refused("a.csv", "", "empty");
}

#[test]
fn a_long_table_is_read_in_order_wherever_its_blocks_end() {
    const ROWS: usize = 150_000;
    let mut text = String::from("x,y,z,note\r\n");
    // Most line ends are inside quotes, and what follows them looks like a row.
    (0..ROWS).for_each(|i| write!(text, "{i},0.5,-1,\"n{i}\r\n9,9,9,a\r\n8,8,8,b\"\r\n").unwrap());
    let content = read("a.csv", &text).1;
    assert!(content.points().into_iter().eq((0..ROWS).map(|i| [i as f64, 0.5, -1.0])));
    assert!(fields("a.csv", &text, 140_000).starts_with("note: n140000\\r"));
    assert_eq!(refused("a.csv", text + "1,two,3,\r\n", "\"two\"").line(), Some(3 * ROWS as u64 + 2));
}

#[test]
fn a_line_without_end_is_refused_at_the_limit() {
    refused("a.xyz", format!("{}{}", "1 2 3\n".repeat(500), "7".repeat(40 << 20)), "limit of 16 MB");
}
