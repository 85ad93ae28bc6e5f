//! New ids and tokens.

pub fn random_hex(bytes: usize) -> String {
    let mut random = vec![0; bytes];
    getrandom::fill(&mut random).expect("the system provides random bytes");
    hex::encode(random)
}

/// Random, so that an id says nothing about what else is stored.
pub fn new_id<Id: From<String>>(prefix: &str) -> Id {
    format!("{prefix}_{}", random_hex(8)).into()
}
