//! A map kept as a sorted list, which suits one that is gone through whole at every update.

/// An observer's id and an owner.
pub(super) type Pair = (u64, u64);

#[derive(Clone, Debug)]
pub(super) struct PairMap<V>(pub Vec<(Pair, V)>);

impl<V> Default for PairMap<V> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<V> PairMap<V> {
    fn place(&self, pair: Pair) -> Result<usize, usize> {
        self.0.binary_search_by_key(&pair, |entry| entry.0)
    }

    pub fn get(&self, pair: Pair) -> Option<&V> {
        self.place(pair).ok().map(|place| &self.0[place].1)
    }

    pub fn get_mut(&mut self, pair: Pair) -> Option<&mut V> {
        self.place(pair).ok().map(|place| &mut self.0[place].1)
    }

    pub fn get_or_insert(&mut self, pair: Pair, value: V) -> &mut V {
        let place = self.place(pair).unwrap_or_else(|place| {
            self.0.insert(place, (pair, value));
            place
        });
        &mut self.0[place].1
    }

    /// The entries from `pair` on.
    pub fn starting_at(&self, pair: Pair) -> &[(Pair, V)] {
        let (Ok(place) | Err(place)) = self.place(pair);
        &self.0[place..]
    }

    /// `None` takes the entry out.
    pub fn set(&mut self, pair: Pair, value: Option<V>) {
        match (self.place(pair), value) {
            (Ok(place), Some(value)) => self.0[place].1 = value,
            (Ok(place), None) => _ = self.0.remove(place),
            (Err(place), Some(value)) => self.0.insert(place, (pair, value)),
            (Err(_), None) => {}
        }
    }

    /// Takes in many pairs, none of which it has yet, and leaves `entries` empty.
    pub fn add(&mut self, entries: &mut Vec<(Pair, V)>) {
        if !entries.is_empty() {
            self.0.append(entries);
            self.0.sort_unstable_by_key(|entry| entry.0);
        }
    }

    pub fn retain(&mut self, keep: &mut dyn FnMut(Pair, &mut V) -> bool) {
        self.0.retain_mut(|(pair, value)| keep(*pair, value));
    }
}
