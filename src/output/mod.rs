//! Solutions as files, one module a format.
