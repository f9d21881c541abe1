//! Skips white space and comments, for code that looks ahead in the text.

/// `text` from its first token on. An unclosed comment runs to the end.
pub fn skip_trivia(mut text: &str) -> &str {
    loop {
        text = text.trim_start();
        if text.starts_with("//") {
            text = text.trim_start_matches(|c| c != '\n');
        } else if text.starts_with("/*") {
            text = skip_block_comment(text);
        } else {
            return text;
        }
    }
}

/// The text from the token after `token` on, if `text` starts with `token`.
pub fn skip_token<'a>(text: &'a str, token: &str) -> Option<&'a str> {
    text.strip_prefix(token).map(skip_trivia)
}

/// The text inside the brackets of `(..)` or `Name(..)`, from its first token on.
pub fn inside_brackets(text: &str) -> Option<&str> {
    skip_token(skip_trivia(text.trim_start_matches(char::is_alphabetic)), "(")
}

/// Block comments nest.
fn skip_block_comment(text: &str) -> &str {
    let (mut depth, mut at) = (0, 0);
    while let Some(pair) = text.as_bytes().get(at..at + 2) {
        match pair {
            b"/*" => depth += 1,
            b"*/" if depth == 1 => return &text[at + 2..],
            b"*/" => depth -= 1,
            _ => {
                at += 1;
                continue;
            }
        }
        at += 2;
    }
    &text[text.len()..]
}
