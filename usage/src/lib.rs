//! Reads real sandbox sessions from users' files.
