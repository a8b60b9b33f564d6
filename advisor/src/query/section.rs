//! Declares a section of a query once, for files, flags, URL parameters and help.

/// A key of a query: its name, its Rust type and its help.
pub(super) type Field = (&'static str, &'static str, &'static str);

pub(super) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

macro_rules! sections {
    ($($(#[$doc:meta])* $section:ident { $(#[doc = $help:literal] $field:ident: $type:ty,)+ })+) => {$(
        $(#[$doc])*
        #[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize, schemars::JsonSchema)]
        #[serde(default, deny_unknown_fields)]
        pub struct $section {
            $(#[doc = $help] #[serde(skip_serializing_if = "crate::query::section::is_default")] pub $field: $type,)+
        }

        impl $section {
            pub(in crate::query) const FIELDS: &[$crate::query::section::Field] =
                &[$((stringify!($field), stringify!($type), $help)),+];

            /// The names of the keys that are set.
            #[allow(dead_code, reason = "only some sections are asked")]
            pub(in crate::query) fn stated(&self) -> impl Iterator<Item = &'static str> {
                let all = [$((!$crate::query::section::is_default(&self.$field)).then_some(stringify!($field))),+];
                all.into_iter().flatten()
            }
        }
    )+};
}

pub(super) use sections;
