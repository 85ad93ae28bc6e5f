//! Short texts that file or describe a memory: categories, tags, keys and purposes.

/// Without the space around it; `None` if nothing is left.
pub fn tidy(label: Option<String>) -> Option<String> {
    label.map(|label| label.trim().to_owned()).filter(|label| !label.is_empty())
}

pub fn tidy_all(labels: Vec<String>) -> Vec<String> {
    distinct(labels.into_iter().filter_map(|label| tidy(Some(label))))
}

/// In the order in which they first come.
pub fn distinct<T: Clone + Eq + std::hash::Hash>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut seen = std::collections::HashSet::new();
    items.into_iter().filter(|item| seen.insert(item.clone())).collect()
}

/// Categories and purposes are the same in any letter case.
pub fn is_same_label(one: &str, other: &str) -> bool {
    one == other || one.chars().flat_map(char::to_lowercase).eq(other.chars().flat_map(char::to_lowercase))
}

pub fn is_among(label: &str, labels: &[String]) -> bool {
    labels.iter().any(|other| is_same_label(label, other))
}
