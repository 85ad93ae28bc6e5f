#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| mempane_fuzz::run(mempane_fuzz::importers, bytes));
