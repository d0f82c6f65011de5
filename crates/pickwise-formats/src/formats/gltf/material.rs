//! What a material says about picking: whether it hides what is behind it, and whether its back faces are drawn.

use serde::Deserialize;

#[derive(Deserialize, Default)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Material {
    pub double_sided: bool,
    alpha_mode: Option<Box<str>>,
    alpha_cutoff: Option<f64>,
    pbr_metallic_roughness: Option<Box<Colour>>,
    extensions: Option<Box<Extensions>>,
}

#[derive(Deserialize)]
struct Colour {
    #[serde(default, rename = "baseColorFactor", alias = "diffuseFactor")]
    rgba: Vec<f64>,
}

#[derive(Deserialize)]
struct Extensions {
    #[serde(rename = "KHR_materials_pbrSpecularGlossiness")]
    specular_glossiness: Option<Colour>,
    #[serde(rename = "KHR_materials_transmission")]
    transmission: Option<Transmission>,
}

#[derive(Deserialize)]
struct Transmission {
    #[serde(default, rename = "transmissionFactor")]
    factor: f64,
}

impl Material {
    /// From 0 to 1, by the material's factors alone. Textures are never read.
    pub fn opacity(&self) -> f64 {
        let extensions = self.extensions.as_deref();
        let colour =
            extensions.and_then(|it| it.specular_glossiness.as_ref()).or(self.pbr_metallic_roughness.as_deref());
        let alpha = colour.and_then(|colour| colour.rgba.get(3).copied()).unwrap_or(1.0);
        let coverage = match self.alpha_mode.as_deref() {
            Some("BLEND") => alpha,
            Some("MASK") if alpha < self.alpha_cutoff.unwrap_or(0.5) => 0.0,
            _ => 1.0,
        };
        coverage * (1.0 - extensions.and_then(|it| it.transmission.as_ref()).map_or(0.0, |it| it.factor))
    }
}
