//! Prints the protocol as JSON Schema.

fn main() {
    print!("{}", mempane_protocol::schema::generate());
}
