//! Maps that live in the catalog.

use core::fmt;

use super::{Iter, List};

/// Values by key, in the order of the sheet. A lookup compares the keys one by one.
#[derive(Clone, Copy)]
pub struct Map<K: 'static, V: 'static>(pub(crate) List<(K, V)>);

impl<K: Copy, V: Copy> Map<K, V> {
    /// How many entries it holds.
    pub const fn len(&self) -> usize {
        self.0.len()
    }

    /// Whether it has no entry.
    pub const fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The entries.
    pub const fn iter(&self) -> Iter<(K, V)> {
        self.0.iter()
    }

    /// The keys.
    pub fn keys(&self) -> impl ExactSizeIterator<Item = K> + Clone + use<K, V> {
        self.iter().map(|(key, _)| key)
    }

    /// The values.
    pub fn values(&self) -> impl ExactSizeIterator<Item = V> + Clone + use<K, V> {
        self.iter().map(|(_, value)| value)
    }

    /// The value under this key.
    pub fn get<Q: Copy>(&self, key: Q) -> Option<V>
    where
        K: PartialEq<Q>,
    {
        self.iter()
            .find(|(held, _)| *held == key)
            .map(|(_, value)| value)
    }

    /// Whether it has this key.
    pub fn contains<Q: Copy>(&self, key: Q) -> bool
    where
        K: PartialEq<Q>,
    {
        self.get(key).is_some()
    }
}

impl<K: Copy, V: Copy> IntoIterator for Map<K, V> {
    type Item = (K, V);
    type IntoIter = Iter<(K, V)>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl<K: Copy, V: Copy> IntoIterator for &Map<K, V> {
    type Item = (K, V);
    type IntoIter = Iter<(K, V)>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl<K: Copy + PartialEq, V: Copy + PartialEq> PartialEq for Map<K, V> {
    fn eq(&self, other: &Self) -> bool {
        self.len() == other.len()
            && self
                .iter()
                .all(|(key, value)| other.get(key) == Some(value))
    }
}

impl<K: Copy + Eq, V: Copy + Eq> Eq for Map<K, V> {}

impl<K: Copy + fmt::Debug, V: Copy + fmt::Debug> fmt::Debug for Map<K, V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.iter()).finish()
    }
}
