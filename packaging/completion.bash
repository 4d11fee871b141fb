# shellcheck shell=bash
# Bash completion for xref. It parses the subcommands and options from xref --help.

_xref() {
  local program=$1 current_word=${COMP_WORDS[COMP_CWORD]} candidates subcommand=()
  if [[ $current_word == -* ]]; then
    if ((COMP_CWORD > 1)); then
      subcommand=("${COMP_WORDS[1]}")
    fi
    candidates=$("$program" "${subcommand[@]}" --help 2>/dev/null |
      grep -oE '^  -[^ ]+' | grep -oE -- '--[a-z-]+')
  elif ((COMP_CWORD == 1)); then
    candidates=$("$program" --help 2>/dev/null | sed -nE '/^Example:/q; s/^  ([a-z]+) .*/\1/p')
  else
    # "-o default" completes file names.
    return
  fi
  mapfile -t COMPREPLY < <(compgen -W "$candidates" -- "$current_word")
}

complete -o default -F _xref xref
