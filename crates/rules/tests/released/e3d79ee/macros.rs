//! Declarations that compile only while an item keeps its shape.

use std::panic::{RefUnwindSafe, UnwindSafe};

/// Stands for a value in code that is compiled and never run.
pub fn any<T>() -> T {
    unreachable!("signatures are only compiled")
}

/// The traits that the compiler gives a type, which a change to a private field can take away.
pub trait Automatic: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe {}
impl<T: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe> Automatic for T {}

/// The type has these traits, and the automatic ones.
macro_rules! implements {
    ($type:ty: $($bounds:tt)+) => {
        const _: () = {
            const fn check<T: $crate::e3d79ee::macros::Automatic + $($bounds)+>() {}
            check::<$type>()
        };
    };
}

/// The type implements `From` for each of the others.
macro_rules! converts_from {
    ($type:ty { $($source:ty),+ $(,)? }) => {
        $(const _: fn($source) -> $type = From::from;)+
    };
}

/// The struct has these public fields.
macro_rules! fields {
    ($type:ident { $($field:ident: $field_type:ty),+ $(,)? }) => {
        $(const _: fn(&$type) -> *const $field_type = |value| &raw const value.$field;)+
    };
}

/// The struct has these public fields and no others, so a caller can build it.
macro_rules! all_fields {
    ($type:ident { $($field:ident: $field_type:ty),+ $(,)? }) => {
        const _: fn($($field_type),+) -> $type = |$($field),+| $type { $($field),+ };
    };
}

/// The enum has these variants.
macro_rules! variants {
    ($type:ident {
        $($variant:ident $(($($item:ty),+))? $({ $($field:ident: $field_type:ty),+ })?),+ $(,)?
    }) => {
        $(const _: fn() -> $type = || $type::$variant
            $(($($crate::e3d79ee::macros::any::<$item>()),+))?
            $({ $($field: $crate::e3d79ee::macros::any::<$field_type>()),+ })?;
        )+
    };
}

/// The enum has these variants and no others, so a caller's `match` needs no `_` arm.
macro_rules! all_variants {
    ($type:ident {
        $($variant:ident $(($($item:ty),+))? $({ $($field:ident: $field_type:ty),+ })?),+ $(,)?
    }) => {
        variants! { $type { $($variant $(($($item),+))? $({ $($field: $field_type),+ })?),+ } }
        const _: fn($type) = |value| match value {
            $($type::$variant { .. } => {})+
        };
    };
}

/// The type has these constants, and they work in patterns.
macro_rules! constants {
    ($type:ident { $($constant:ident),+ $(,)? }) => {
        const _: fn($type) -> bool = |value| matches!(value, $($type::$constant)|+);
    };
}

/// The type has these `const fn`s.
macro_rules! const_fns {
    ($type:ty { $($name:ident($($argument:ident: $input:ty),*) -> $output:ty),+ $(,)? }) => {
        const _: () = {
            $(const fn $name($($argument: $input),*) -> $output {
                <$type>::$name($($argument),*)
            })+
        };
    };
}

/// The type has these `const fn`s that take only `self`.
macro_rules! accessors {
    ($type:ty { $($name:ident: $output:ty),+ $(,)? }) => {
        const_fns! { $type { $($name(value: $type) -> $output),+ } }
    };
}
