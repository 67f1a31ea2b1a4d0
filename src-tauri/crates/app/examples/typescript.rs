//! Prints the window's types; `make types` writes them to `ui/src/api/generated.ts`.

fn main() {
    print!("{}", lectern_app::typescript());
}
