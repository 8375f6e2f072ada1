//! Prints the weapons. Edit a sheet and run it again.

use catalog::Weapon;

fn main() {
    for weapon in Weapon::all() {
        println!(
            "{}: {} at {}",
            weapon.name(),
            weapon.material().name(),
            weapon.material().price()
        );
    }
}
