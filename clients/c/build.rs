//! Names the shared library, so that a program that links it does not look for it in the folder where it was built.
//! The names have no version, since the interface only ever grows.

fn main() {
    match std::env::var("CARGO_CFG_TARGET_OS").as_deref() {
        Ok("windows") => {}
        Ok("macos" | "ios") => println!("cargo::rustc-cdylib-link-arg=-Wl,-install_name,@rpath/libqirkat.dylib"),
        _ => println!("cargo::rustc-cdylib-link-arg=-Wl,-soname,libqirkat.so"),
    }
    println!("cargo::rerun-if-changed=build.rs");
}
