//! A call of a method as it is written, be it as `a.min(b)` or as `min(a, b)`.

pub(in crate::schema::expr) struct MethodCall<'s> {
    pub(in crate::schema::expr) receiver: &'s syn::Expr,
    pub(in crate::schema::expr) name: &'s str,
    pub(in crate::schema::expr) arguments: &'s [&'s syn::Expr],
}
