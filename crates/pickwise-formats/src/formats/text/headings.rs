//! What a column's heading says of it.

use super::cells::{SPACES, Separator, USUAL, line_len};

/// Pairs of names for x and y, the surest first. The last is in degrees.
const PLANES: [[&str; 2]; 4] = [
    ["x", "y"],
    [
        "easting eastings east rechtswert rechts ostwert ost est este leste",
        "northing northings north hochwert hoch nordwert nord norte",
    ],
    ["e", "n"],
    ["longitude lon long lng", "latitude lat"],
];

/// Names for z, the surest first.
const HEIGHTS: [&str; 4] = [
    "z",
    "elevation elev élévation elevacion elevación",
    "height altitude alt höhe hoehe hohe cota altura hauteur quota",
    "h el ele level rl up u",
];

/// Words that may stand around an axis's name without changing it.
const FILLERS: &str = "coordinates coordinate coords coord koordinate position pos points point pt location loc vertex \
                       world global local utm grid value field m mm cm km ft usft feet meter meters metre metres deg degrees in";

/// Words that make an axis's name mean something other than a position.
const OTHER_VECTORS: &str = "normal normals norm n velocity vel v speed acc accel rot rotation scale dir direction std sigma \
                             error err delta d offset size orientation";

/// Stands for a byte that is not UTF-8, such as the ö of `Höhe` in a CSV that Excel saved on Windows.
const UNKNOWN_LETTER: char = char::REPLACEMENT_CHARACTER;

fn among(list: &str, word: &str) -> bool {
    list.split(' ').any(|listed| is_same(listed, word))
}

/// Whether the file's word is the wanted one. An unknown letter matches any that is not ASCII.
fn is_same(wanted: &str, word: &str) -> bool {
    wanted == word || wanted.chars().map(|c| if c.is_ascii() { c } else { UNKNOWN_LETTER }).eq(word.chars())
}

/// A heading's words in lower case, without fillers and without what stands in brackets.
pub(super) fn words(heading: &str) -> Vec<String> {
    let name = heading.split(['(', '[']).find(|part| !part.trim().is_empty()).unwrap_or_default();
    let (mut spaced, mut previous) = (String::new(), ' ');
    for c in name.chars().take(100) {
        spaced.extend((c.is_uppercase() && previous.is_lowercase()).then_some(' '));
        spaced.extend(c.to_lowercase());
        previous = c;
    }
    let all: Vec<&str> =
        spaced.split(|c: char| !c.is_alphanumeric() && c != UNKNOWN_LETTER).filter(|word| !word.is_empty()).collect();
    // ParaView numbers the axes.
    if let ["points", axis @ ("0" | "1" | "2")] = all[..] {
        return vec![char::from(axis.as_bytes()[0] - b'0' + b'x').into()];
    }
    let bare = |word: &str| {
        let is_filler = |rest: &str| rest.len() > 2 && among(FILLERS, rest);
        let is_joined = |axis: &&str| word.strip_prefix(axis).or(word.strip_suffix(axis)).is_some_and(is_filler);
        ["x", "y", "z"].into_iter().find(is_joined).unwrap_or(word).to_owned()
    };
    all.into_iter().filter(|word| !among(FILLERS, word)).map(bare).collect()
}

/// The columns whose headings name each axis. More than one for an axis is a tie.
#[derive(Default)]
pub(super) struct Axes {
    pub columns: [Vec<usize>; 3],
    pub in_degrees: bool,
}

impl Axes {
    pub fn find(headings: &[String]) -> Self {
        let words: Vec<Vec<String>> = headings.iter().map(|heading| words(heading)).collect();
        // A name counts alone first, and then beside other words, as in `gps_x` or `Ortho Height`.
        let named = |names: &str, alone: bool| -> Vec<usize> {
            let fits = |words: &[String]| match words {
                [word] => among(names, word),
                [first, .., last] if !alone => {
                    [first, last].iter().any(|word| among(names, word) && (word.len() > 2 || names.len() == 1))
                        && !words.iter().any(|word| among(OTHER_VECTORS, word))
                }
                _ => false,
            };
            (0..words.len()).filter(|&column| fits(&words[column])).collect()
        };
        let mut axes = Self::default();
        for alone in [true, false] {
            for (i, plane) in PLANES.iter().enumerate() {
                let [x, y] = plane.map(|names| named(names, alone));
                if usize::from(!x.is_empty()) + usize::from(!y.is_empty()) > axes.found() {
                    axes = Self { columns: [x, y, Vec::new()], in_degrees: i == PLANES.len() - 1 };
                }
            }
        }
        let mut heights = [true, false].into_iter().flat_map(|alone| HEIGHTS.map(|names| named(names, alone)));
        axes.columns[2] = heights.find(|columns| !columns.is_empty()).unwrap_or_default();
        axes
    }

    /// How many of the three have a column.
    pub fn found(&self) -> usize {
        self.columns.iter().filter(|columns| !columns.is_empty()).count()
    }
}

/// The column with this heading: as it is written, or else apart from case, units and punctuation.
pub(super) fn find(headings: &[String], name: &str) -> Option<usize> {
    let wanted = words(name).join(" ");
    (headings.iter().position(|heading| heading == name))
        .or_else(|| headings.iter().position(|heading| is_same(&name.to_lowercase(), &heading.to_lowercase())))
        .or_else(|| {
            headings.iter().position(|heading| !wanted.is_empty() && is_same(&wanted, &words(heading).join(" ")))
        })
}

/// Whether a cell below a heading gives its unit or its type, or underlines it.
pub(super) fn is_unit(cell: &[u8]) -> bool {
    const UNITS: &str = "m mm cm km um µm ft usft us-ft feet foot in inch meter meters metre metres deg degree degrees ° px pc \
                         float double number";
    matches!(cell, [b'(', .., b')'] | [b'[', .., b']']) && !cell.iter().any(u8::is_ascii_digit)
        || !cell.is_empty() && cell.iter().all(|byte| b"-=_:".contains(byte))
        || among(UNITS, &String::from_utf8_lossy(cell).to_lowercase())
}

pub(super) fn text(cell: &[u8]) -> String {
    String::from_utf8_lossy(cell).replace("\"\"", "\"")
}

/// The ways to read the row with which `row` begins as headings: with the table's own separator first.
pub(super) fn splits(row: &[u8], own: &'static Separator) -> Vec<Vec<String>> {
    let split = |separator: &'static Separator| match separator.cells(row).map(text).collect() {
        words if separator.runs => join_phrases(words),
        headings => headings,
    };
    let mut ways = Vec::from_iter([own].into_iter().chain(USUAL.into_iter().filter(|&it| it != own)).map(split));
    // Columns that are lined up with spaces keep single spaces within their headings.
    let line = String::from_utf8_lossy(&row[..line_len(row)]).replace('\t', "  ");
    ways.push(line.split("  ").map(str::trim).filter(|part| !part.is_empty()).map(String::from).collect());
    // Text that was pasted from a web page has no-break spaces.
    ways.push(join_phrases(line.split_whitespace().map(String::from).collect()));
    // As in "columns: x y z".
    ways.extend(line.split_once(':').map(|(_, after)| match own.cells(after.as_bytes()).count() {
        1 => SPACES.cells(after.as_bytes()).map(text).collect(),
        _ => own.cells(after.as_bytes()).map(text).collect(),
    }));
    ways
}

/// Keeps `x (m)` and `Point ID` together where spaces separate the headings.
fn join_phrases(words: Vec<String>) -> Vec<String> {
    let mut headings: Vec<String> = Vec::new();
    for word in words {
        let goes_on = |last: &str| {
            word.starts_with(['(', '['])
                || last.rfind(['(', '[']) > last.rfind([')', ']'])
                || among("point pt", &last.to_lowercase()) && among("id no no. nr number name #", &word.to_lowercase())
        };
        match headings.last_mut() {
            Some(last) if last.len() < 100 && goes_on(last) => *last += &format!(" {word}"),
            _ => headings.push(word),
        }
    }
    headings
}
