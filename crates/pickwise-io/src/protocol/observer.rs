//! The fields of an observer, which `see` has at its top level and `watch` in each of its `observers`.

/// Declares a struct with an observer's fields and some of its own. Serde's `flatten` would let unknown fields through.
macro_rules! with_observer_fields {
    ($visibility:vis struct $name:ident { $($own:tt)* }) => {
        #[derive(serde::Deserialize)]
        #[serde(deny_unknown_fields)]
        $visibility struct $name {
            from: [f64; 3],
            dir: [f64; 3],
            up: Option<[f64; 3]>,
            owner: Option<Id>,
            #[serde(default)]
            half_angle: Given<f64>,
            vertical_half_angle: Option<f64>,
            #[serde(default)]
            range: Given<Option<f64>>,
            #[serde(default)]
            cones: Given<Vec<Object<Cone>>>,
            #[serde(default)]
            near_radius: Given<f64>,
            #[serde(default)]
            test: Given<Test>,
            #[serde(default)]
            layers: Given<Whole<u32>>,
            #[serde(default)]
            blockers: Given<Whole<u32>>,
            $($own)*
        }

        impl $name {
            /// Its eyesight, with the filter's `blockers` added where they are given.
            fn vision(&self, filter: &OwnedFilter) -> Parsed<Vision> {
                crate::json::apart!(self.cones: half_angle, vertical_half_angle, range);
                let mut vision = Vision::default().cones(match &self.cones.0 {
                    Some(cones) => cones.iter().map(|cone| cone.0).collect(),
                    None => {
                        let range = self.range.0.map_or(Cone::default().range, |range| range.unwrap_or(f64::INFINITY));
                        let cone = Cone::new(self.half_angle.required("half_angle")?, range);
                        vec![cone.vertical_half_angle(self.vertical_half_angle)]
                    }
                });
                self.test.update(&mut vision.test);
                self.near_radius.update(&mut vision.near_radius);
                vision.layers = self.layers.or(vision.layers);
                vision.blockers = filter.add_blockers(self.blockers.or(vision.blockers));
                Ok(vision)
            }

            fn observer<'a>(&self, vision: &'a Vision) -> Observer<'a> {
                let mut observer = Observer::new(self.from, self.dir, vision);
                (observer.up, observer.owner) = (self.up, self.owner.map(|owner| owner.0));
                observer
            }
        }
    };
}

pub(super) use with_observer_fields;
