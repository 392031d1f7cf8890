//! A scene in, pixels out.
