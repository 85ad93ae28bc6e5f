//! A hook's command, in the words of the shell that its client runs it with.

use crate::clients::Product;

#[derive(Clone, Copy)]
pub enum Shell {
    Posix,
    GitBash,
    PowerShell,
    Cmd,
}

impl Shell {
    pub fn of(product: Product) -> Self {
        match product {
            _ if !cfg!(windows) => Self::Posix,
            Product::Gemini | Product::Cursor => Self::PowerShell,
            Product::Codex => Self::Cmd,
            _ => Self::GitBash,
        }
    }

    /// On Windows a client may use another shell than expected. All of them take a plain path with slashes.
    fn word(self, word: &str) -> String {
        let slashed = word.replace('\\', "/");
        let posix = |word| shlex::try_quote(word).expect("a path has no null byte").into_owned();
        match self {
            Self::Posix => posix(word),
            _ if slashed.chars().all(|c| c.is_alphanumeric() || "/:._-".contains(c)) => slashed,
            Self::GitBash => posix(&slashed),
            Self::PowerShell => format!("'{}'", slashed.replace('\'', "''")),
            Self::Cmd => format!("\"{slashed}\""),
        }
    }

    pub fn command(self, words: &[&str]) -> String {
        let line = words.iter().map(|word| self.word(word)).collect::<Vec<_>>().join(" ");
        match self {
            // Once Mempane is uninstalled the shell fails, which Gemini CLI would take for a refusal of every prompt.
            Self::Posix => line + " || true",
            Self::PowerShell if line.starts_with('\'') => format!("& {line}"),
            _ => line,
        }
    }
}

/// The program and its arguments again.
pub fn words(command: &str) -> Vec<String> {
    let command = command.strip_prefix("& ").map_or(command.into(), |rest| rest.replace("''", "'\"'\"'"));
    shlex::split(&command).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_shell_gets_a_command_that_it_can_read() {
        let cases = [
            (Shell::Posix, "/opt/my app/mempane", "'/opt/my app/mempane' hook || true"),
            (Shell::PowerShell, r"C:\Users\Zoë\mempane.exe", "C:/Users/Zoë/mempane.exe hook"),
            (Shell::PowerShell, r"C:\Ann O'Neil\mempane.exe", "& 'C:/Ann O''Neil/mempane.exe' hook"),
            (Shell::GitBash, r"C:\Ann $Neil\mempane.exe", "'C:/Ann $Neil/mempane.exe' hook"),
            (Shell::Cmd, r"C:\Ann Neil\mempane.exe", r#""C:/Ann Neil/mempane.exe" hook"#),
        ];
        for (shell, program, expected) in cases {
            assert_eq!(shell.command(&[program, "hook"]), expected);
            assert_eq!(words(expected)[..2], [program.replace('\\', "/"), "hook".into()]);
        }
    }
}
