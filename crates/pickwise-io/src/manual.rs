//! Runs the Rust samples of the README and the manual as doctests. They are here because they need both crates.

macro_rules! pages {
    ($($name:ident: $path:literal,)+) => {$(
        #[doc = include_str!(concat!("../../../", $path))]
        mod $name {}
    )+};
}

pages! {
    readme: "README.md",
    picking: "docs/picking.md",
    targeting: "docs/targeting.md",
    assist: "docs/assist.md",
    scans: "docs/scans.md",
    files: "docs/files.md",
    sight: "docs/sight.md",
}
