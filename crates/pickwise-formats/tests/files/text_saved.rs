//! The sample tables, saved in every way that people save them, give the clean file's points.

use crate::common::{fields, read, refused, sample, try_read, warnings};

const POINTS: [[f64; 3]; 4] =
    [[289814.15, 4320978.61, 170.76], [289814.64, 4320978.84, -0.5], [1289.125, 20.5, 170.75], [0.25, -1234.5, 12.0]];

fn cells(name: &str) -> Vec<Vec<String>> {
    let separator = if name.ends_with("csv") { ',' } else { ' ' };
    sample(name).lines().map(|line| line.split(separator).map(String::from).collect()).collect()
}

/// Each encoding and each line end of the text.
fn saved(text: &str) -> Vec<Vec<u8>> {
    let mut files = Vec::new();
    for text in [text.to_owned(), text.replace('\n', "\r\n"), text.replace('\n', "\r"), text.trim_end().to_owned()] {
        let marked = format!("\u{feff}{text}");
        files.push(marked.encode_utf16().flat_map(u16::to_le_bytes).collect());
        files.push(marked.encode_utf16().flat_map(u16::to_be_bytes).collect());
        files.push(text.chars().map(|c| c as u8).collect());
        files.extend([marked.into_bytes(), text.into_bytes()]);
    }
    files
}

#[track_caller]
fn assert_clean(file: &[u8]) {
    let found = try_read("survey.TXT", file, None).map(|(_, content)| content.records);
    assert_eq!(found, Ok(POINTS.map(Some).to_vec()), "\n{}", String::from_utf8_lossy(file));
}

#[test]
fn every_separator_quoting_decimal_mark_and_preamble_together() {
    let preambles = [
        "",
        "Site survey\n\n",
        "Scan 1 of 3\n",
        "12 May 2024\n",
        "Site, 2024, 05\n",
        "North field survey\n",
        "Survey of 12 May 2024, plot 7\n",
        "# exported 2024-05-12\n# origin 1.5 2.5 3.5\n",
        "// x and y are in metres\n",
        "Origin: 100.5 200.5 3.5\n",
        "4\n",
    ];
    for name in ["text/survey.csv", "text/bare.xyz", "text/scan.pts"] {
        for separator in [",", ", ", ";", " ; ", "\t", "\t\t", "|", " ", "    "] {
            for (quoted, mark) in [(false, "."), (true, "."), (false, ","), (true, ",")] {
                let cell = |cell: &String| match cell.replace('.', mark) {
                    cell if quoted || cell.contains(separator.chars().next().unwrap()) => format!("\"{cell}\""),
                    cell => cell,
                };
                let rows = cells(name).into_iter().map(|row| row.iter().map(cell).collect::<Vec<_>>().join(separator));
                let rows: Vec<String> = rows.collect();
                for preamble in preambles {
                    assert_clean(format!("{preamble}{}\n", rows.join("\n")).as_bytes());
                }
                assert_clean(format!("\n{}\n \n", rows.join("\n\n")).as_bytes());
                assert_clean(
                    format!("{}{separator}\n{}\n", rows.join(&format!("{separator}\n")), separator.repeat(4))
                        .as_bytes(),
                );
            }
        }
    }
}

#[test]
fn every_encoding_and_line_end() {
    for name in ["text/survey.csv", "text/bare.xyz", "text/scan.pts"] {
        saved(&sample(name)).iter().for_each(|file| assert_clean(file));
    }
    for file in saved(&sample("text/survey.csv")) {
        let is_code_page = file.windows(4).any(|bytes| bytes == b"Caf\xE9");
        let name = if is_code_page { "Caf\u{fffd}" } else { "Café" };
        assert_eq!(fields("survey.csv", file, 2), format!("name: {name}, class: 6"));
    }
}

#[test]
fn a_csv_from_excel_on_windows_gives_its_points() {
    let file = b"Nr;H\xF6he;Rechtswert;Hochwert;Gr\xF6\xDFe\r\n1;3,5;1\xA0000,5;2,5;9\r\n";
    assert_eq!(read("a.csv", file).1.points(), [[1000.5, 2.5, 3.5]]);
    assert_eq!(try_read("a.csv", file, Some("höhe,Größe,Nr")).unwrap().1.points(), [[3.5, 9.0, 1.0]]);
    assert_eq!(read("a.csv", b"\xC9l\xE9vation;X;Y\n3;1;2\n").1.points(), [[1.0, 2.0, 3.0]]);
    // An en dash, which must not be lost as if it were a space.
    assert_eq!(refused("a.csv", b"x;y;z\n1;2;3\n1;2;\x96300\n", "not a number").line(), Some(3));
}

#[test]
fn utf_16_without_a_mark_and_utf_32_are_refused_by_name() {
    let survey = sample("text/survey.csv");
    let titled = format!("Съёмка\n{survey}");
    for (name, text) in [("a.csv", &*survey), ("a.csv", &titled), ("a", "ply\n"), ("a.gltf", "{}"), ("a.stl", "solid")]
    {
        let utf_32 = format!("\u{feff}{text}").chars().flat_map(|c| u32::from(c).to_le_bytes()).collect();
        let utf_16 = |order: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(order).collect::<Vec<u8>>();
        for file in [utf_16(u16::to_le_bytes), utf_16(u16::to_be_bytes), utf_32] {
            refused(name, file, "UTF-16 without a byte-order mark");
        }
    }
}

#[test]
fn an_accountants_negative_number_is_refused_with_its_line() {
    for negative in ["(2.5)", "2.5-"] {
        for (header, s) in [("", ";"), ("", ","), ("", " "), ("x;y;z;t\n", ";")] {
            let text = header.to_owned() + &format!("1.5;{negative};3.5;4.5\n").replace(';', s).repeat(3);
            let line = refused("a.csv", &text, &format!("\"{negative}\" is not a number")).line();
            assert_eq!(line, Some(header.lines().count() as u64 + 1), "{text}");
        }
    }
}

#[test]
fn meshes_and_clouds_as_text_take_every_encoding_and_line_end_too() {
    for name in ["pcd/grid.pcd", "stl/wedge.stl", "ply/arrow.ply", "obj/arrow.obj"] {
        let clean = read(name, sample(name)).0;
        for file in saved(&sample(name)) {
            assert_eq!(read("no extension", file).0, clean);
        }
    }
}

#[test]
fn numbers_as_spreadsheets_format_them() {
    let styles = [
        ["289,814.15;4,320,978.61", "289,814.64;4,320,978.84;-0.5", "1,289.125", "0.25;-1,234.5", "."],
        ["289.814,15;4.320.978,61", "289.814,64;4.320.978,84;-0,5", "1.289,125", "0,25;-1.234,5", ","],
        ["289 814,15;4\u{a0}320\u{a0}978,61", "289814,64;4320978,84;−0,5", "1\u{202f}289,125", ",25;-1 234,5", ","],
        ["289'814.15;+4320978.61", "2.8981464E+05;4.32097884D6;-.5", "1289.125", "2.5e-1;-1234.50", "."],
    ];
    for [a, b, c, d, mark] in styles {
        assert_clean(format!("x;y;z\n{a};170{mark}76\n{b}\n{c};20{mark}5;170{mark}75\n{d};12\n").as_bytes());
    }
}

#[test]
fn a_number_that_could_be_either_follows_the_rest_of_the_file() {
    let x = |text: &str| read("a.csv", text).1.points()[0][0];
    assert_eq!(x("1,234;2,500;3,125\n"), 1.234);
    assert_eq!(x("1,234;2;3\n1,000.5;2;3\n"), 1234.0);
    assert_eq!(x("1.234;2;3\n1.000,5;2;3\n"), 1234.0);
    assert_eq!(x("\"1,234\",2.5,3\n"), 1234.0);
    assert!(warnings(&read("a.csv", "1,234;2;3\n").0).contains("1,234 was taken as a decimal"));
    refused("a.csv", "1.234;2,5;3\n", "may be 1.234 or 1234");
}

#[test]
fn what_spreadsheets_and_scripts_put_around_a_table() {
    let clean = sample("text/survey.csv");
    let (header, rows) = clean.split_once('\n').unwrap();
    let (first, rest) = rows.split_once('\n').unwrap();
    for text in [
        format!("sep=,\n{clean}"),
        format!("```csv\n{clean}```\n"),
        format!("Report,,,,\n,,,,\nDetails,Values,,,\n{clean},,,,\n"),
        format!("Station,100.5,200.5,3.5\n{clean}"),
        format!("{header}\n,m,m,m,-\n{rows}"),
        format!("{header}\n4\n{rows}"),
        format!("#{clean}"),
        format!("{clean}Total,580918.165,8640743.45,353.01,29\n"),
        format!("{header}\n{first}\n# gone,1,2,3,4\n{header}\n{rest}\u{1a}"),
        clean.replace("well", "\"a \"\"deep\"\",\n1,2,3,4 well\""),
        clean.replace("well", "\"12 inch pipe"),
        clean.replace("well", "we\0ll"),
        format!("\u{feff}{header}\n{first}\n\u{feff}{header}\n{rest}"),
        clean.replace("mast", "#12"),
        sample("text/bare.xyz")
            .replace(' ', ", ")
            .replace('\n', "),\n(")
            .replacen("", "[(", 1)
            .replace("12),\n(", "12)]"),
        sample("text/bare.xyz").replace('\n', " # checked\n"),
        sample("text/bare.xyz").replacen(' ', "\t", 3),
    ] {
        assert_clean(text.as_bytes());
    }
}
