//! Which columns of a table are x, y and z.

use pickwise_formats::{ErrorKind, WarningKind};

use crate::common::{fields, read, refused, sample, try_read, warnings};

#[track_caller]
fn first_point(text: &str, columns: Option<&str>) -> [f64; 3] {
    try_read("a.csv", text, columns).unwrap_or_else(|error| panic!("{error}\n{text}")).1.points()[0]
}

#[test]
fn headings_name_the_axes_in_any_order_among_other_columns() {
    for [x, y, z] in [
        ["X", "Y", "Z"],
        ["x (m)", "y (m)", "z (m)"],
        ["X[ft]", "Y[ft]", "Z[ft]"],
        ["x_m", "y_m", "z_m"],
        ["Easting", "Northing", "Elevation"],
        ["East (US ft)", "North (US ft)", "Height (US ft)"],
        ["E", "N", "H"],
        ["Rechtswert", "Hochwert", "Höhe"],
        ["POINT_X", "POINT_Y", "POINT_Z"],
        ["posX", "posY", "posZ"],
        ["xcoord", "ycoord", "zcoord"],
        ["field.point.x", "field.point.y", "field.point.z"],
        ["Points:0", "Points:1", "Points:2"],
        ["gps_x", "gps_y", "gps_z"],
    ] {
        for s in [",", ";", "\t", " "] {
            for opening in ["", "//", "# "] {
                let text = format!("{opening}{y}{s}id{s}{z}{s}normal_x{s}{x}\n2.5{s}7{s}3.5{s}0.1{s}1.5\n");
                assert_eq!(first_point(&text, None), [1.5, 2.5, 3.5], "{text}");
            }
        }
    }
}

#[test]
fn headers_that_do_not_line_up_with_their_rows() {
    for text in [
        "Point ID Northing Easting Elevation Code\n7 2.5 1.5 3.5 old oak tree\n8 2 1 3 kerb\n",
        "Serial number   X     Y     Z\n7   1.5   2.5   3.5\n",
        "Serial number Y X Z\nP7 2.5 1.5 3.5\n",
        "\"x\",\"y\",\"z\"\n\"1\",1.5,2.5,3.5\n\"2\",1,2,3\n",
        ",x,y,z\n0,1.5,2.5,3.5\n",
        "x y z\n1.5 2.5 3.5 255 0 0\n",
        "# columns: z y x\n3.5 2.5 1.5\n",
        "x,y,z,note\n1.5,2.5,3.5\n1,2,3,late\n",
        "Easting,Northing,Elevation,x,y,z\n7,8,9,1.5,2.5,3.5\n",
        "0,1,2\n1.5,2.5,3.5\n1.0,2.0,3.0\n1.0,2.0,4.0\n",
        "name\tx\ty\tz\n\t1.5\t2.5\t3.5\n\t1\t2\t3\n",
    ] {
        assert_eq!(first_point(text, None), [1.5, 2.5, 3.5], "{text}");
    }
}

#[test]
fn an_ambiguous_table_says_why_and_is_settled_by_naming_columns() {
    for (text, why, columns) in [
        ("1,2.5,1.5,3.5,kerb\n2,2.6,1.6,3.6,kerb\n", "may be x or a point number", "3,2,4"),
        ("101 1.5 2.5 3.5\n17 1.6 2.6 3.6\n", "may be x or a point number", "2,3,4"),
        ("1,1.5,2.5,3.5\n2,1.6,2.6,3.6\n1,1.7,2.7,3.7\n", "may be x or a point number", "2,3,4"),
        ("0 1.5 2.5 3.5 9 9 9\n0 1.6 2.6 3.6 9 9 9\n", "may be x or a point number", "2,3,4"),
        ("# time tx ty tz\n0.1 1.5 2.5 3.5\n", "no heading says which columns", "tx,ty,tz"),
        ("% time tx ty tz\n% ---\n\n0.1,1.5,2.5,3.5\n", "no heading says which columns", "2,3,4"),
        ("# time x y depth\n0.1 1.5 2.5 3.5\n", "which column is z", "x,y,depth"),
        ("time tx ty tz\n0.1 1.5 2.5 3.5\n", "no heading says which columns", "tx,ty,tz"),
        ("a,b,c,d\n9,1.5,2.5,3.5\n", "no heading says which columns", "b, C,4"),
        ("Title\nx,y,mag,depth\n1.5,2.5,9,3.5\n", "which column is z", "x,y,depth"),
        ("y,z,intensity\n2.5,3.5,1.5\n", "which column is x", "intensity,y,z"),
        ("x (m),x (ft),y,z\n1.5,4.9,2.5,3.5\n", "more than one column could be x", "x (m),y,z"),
    ] {
        let error = refused("a.csv", text, why);
        assert!(error.kind() == ErrorKind::Ambiguous && error.cause().contains("--columns"), "{error}");
        assert_eq!(first_point(text, Some(columns)), [1.5, 2.5, 3.5]);
    }
    refused("a.csv", "x,y,z\n1,5,2,5,3,5\n", "some commas may be decimal ones");
    refused("a.csv", "1,5,2,5,3,5\n4,25,5,05,6,75\n", "some commas may be decimal ones");
}

#[test]
fn two_columns_make_a_flat_cloud_only_when_named() {
    for text in ["x;y\n1,5;2,5\n", "1,5;2,5\n", "1.5 2.5\n"] {
        refused("a.csv", text, "--columns");
        assert_eq!(first_point(text, Some("1,2")), [1.5, 2.5, 0.0]);
    }
}

#[test]
fn wrongly_named_columns_are_refused() {
    for (columns, cause) in
        [("x,y,w", "names \"w\""), ("1,2,9", "column 9"), ("1,x,2", "twice"), ("0,1,2", "from 1"), ("x", "takes")]
    {
        let error = try_read("a.csv", "x,y,z\n1,2,3\n", Some(columns)).unwrap_err();
        assert!(error.cause().contains(cause), "{error}");
    }
}

#[test]
fn a_guess_is_announced_and_the_usual_layouts_are_not() {
    for text in ["a,b,c\n1.5,2.5,3.5\n", "P1,1.5,2.5,3.5\n"] {
        assert!(warnings(&read("a.csv", text).0).contains("were taken as x, y and z"), "{text}");
    }
    for name in ["text/survey.csv", "text/bare.xyz", "text/scan.pts"] {
        assert_eq!(warnings(&read(name, sample(name)).0), "");
    }
    assert_eq!(first_point("0 0 0 255 0 0\n1 0.5 0.5 0 255 0\n", None), [0.0; 3]);
    assert_eq!(first_point("0 0 1.5 7\n0 1 1.6 7\n1 0 1.7 7\n", None), [0.0, 0.0, 1.5]);
}

#[test]
fn longitude_and_latitude_are_read_with_a_warning() {
    let (info, content) = read("a.csv", "lat,lon,alt\n48.1,11.5,520\n");
    assert_eq!((content.points(), info.warnings[0].kind), (vec![[11.5, 48.1, 520.0]], WarningKind::Degrees));
}

#[test]
fn classes_colours_and_other_fields_come_along() {
    assert_eq!(read("a.csv", sample("text/survey.csv")).1.classes, [2, 6, 6, 15]);
    assert_eq!(read("a.pts", sample("text/scan.pts")).1.colours[2], [255, 0, 0]);
    assert_eq!(read("a.csv", "x,y,z,color\n1,2,3,#FF8000\n").1.colours, [[255, 128, 0]]);
    assert_eq!(fields("a.pts", sample("text/scan.pts"), 3), "intensity: 400, red: 0, green: 0, blue: 255");
    let star = "id;x;y;z;name;mag;note\n007;1;2;3;\"\"\"Dog\"\" \u{1b}star\";-1,46;\n";
    assert_eq!(fields("a.csv", star, 0), "id: 007, name: \"Dog\" \\u{1b}star, mag: -1.46");
}

#[test]
fn grids_and_scans_that_are_no_tables_are_refused_by_name() {
    refused("a.asc", "ncols 3\nnrows 1\nxllcorner 0\nyllcorner 0\ncellsize 1\n1 2 3\n", "Esri ASCII grid");
    refused("a.txt", format!("2\n1\n{}{}", "0 0 0\n".repeat(4), "0 0 0 1\n".repeat(6)), "PTX");
    refused("a.txt", "Dear all,\nthe scan is late.\n", "no table of points");
}
