// Gives a copy button the whole commands of a shell session, without prompts and output.
// sphinx-copybutton goes by single lines, and so cuts whatever spans several.
(() => {
  const { exclude } = document.currentScript.dataset;
  const PROMPT = /^\s*(?:\([\w.-]+\) )?(?:\[[^\]]*\]|[\w.@:~/-]*)\$[ \u00a0]/;
  const SHELL = /highlight-(bash|sh|shell|shell-session|console|terminal|zsh|default|none|text)\b/;
  // What follows one of these is a command again, and so may be a keyword.
  const LEADS = ["if", "then", "else", "elif", "while", "until", "do", "{", "!", "time"];
  const CLOSERS = new Map([
    ["if", "fi"], ["case", "esac"], ["for", "done"], ["while", "done"], ["until", "done"], ["{", "}"],
  ]);
  const TOKEN =
    /\\.?|<<<|<<-?\s*\\?(["']?)([A-Za-z_][\w-]*)\1|\$'|\$\(|&&|\|\||["'`;|&()]|[^\s\\"'`;|&()<$]+|./g;

  // Follows a command line by line, to tell when a shell would stop asking for more.
  class Command {
    open = []; // What closes each quote, bracket and compound command.
    documents = []; // The last line of each here-document.
    joins = false;

    get goesOn() {
      return this.joins || this.open.length > 0 || this.documents.length > 0;
    }

    get inDocument() {
      return this.documents.length > 0 && !this.joins;
    }

    read(line) {
      if (this.inDocument) {
        if (line.replace(/^> ?/, "").trim() === this.documents[0]) this.documents.shift();
        return;
      }
      let [atStart, afterSpace] = [!this.joins, true];
      this.joins = false;
      for (const [token, , delimiter] of line.matchAll(TOKEN)) {
        const inside = this.open.at(-1);
        if (inside === "'") {
          if (token.endsWith("'") && !delimiter) this.open.pop();
        } else if (inside === "$'") {
          if (token === "'" || token === "$'") this.open.pop();
        } else if (inside === '"') {
          if (token === '"') this.open.pop();
          if (token === "$(") this.open.push(")");
        } else if (token.trim()) {
          if (token[0] === "#" && afterSpace) break;
          if (delimiter) this.documents.push(delimiter);
          this.take(token, atStart);
          this.joins = ["\\", "|", "&&", "||"].includes(token);
          atStart = /^(\$?\(|[;|&)])/.test(token) || (atStart && LEADS.includes(token));
        }
        afterSpace = !token.trim();
      }
      // JSON without quotes is a slip, but to cut it would be worse.
      if (!atStart && !this.open.length && /\s\{\s*$/.test(line)) this.open.push("}");
    }

    take(token, atStart) {
      const inside = this.open.at(-1);
      if (token === inside && (atStart || /[`)]/.test(token))) this.open.pop();
      else if (["'", "$'", '"', "`"].includes(token)) this.open.push(token);
      else if (token === "(" || token === "$(") this.open.push(")");
      else if (atStart && CLOSERS.has(token)) this.open.push(CLOSERS.get(token));
    }
  }

  function commands(lines) {
    const found = [];
    let command = new Command();
    for (const line of lines) {
      if (PROMPT.test(line) && !command.inDocument) {
        command = new Command();
        found.push([line.replace(PROMPT, "")]);
        command.read(found.at(-1)[0]);
      } else if (command.goesOn) {
        found.at(-1).push(line);
        command.read(line.replace(/^> /, ""));
      }
    }
    return found.flatMap(withoutSecondPrompts);
  }

  // A lone "> file" after a backslash is a redirection, and no prompt.
  function withoutSecondPrompts([first, ...rest]) {
    const redirects = rest.length === 1 && first.endsWith("\\") && /^> *[^\s-]\S*$/.test(rest[0]);
    const prompted = !redirects && rest.every((line) => /^>( |$)/.test(line));
    return [first, ...(prompted ? rest.map((line) => line.slice(2)) : rest)];
  }

  function textOf(block) {
    const copy = block.cloneNode(true);
    copy.querySelectorAll(".conum").forEach((mark) => mark.replaceWith("\0"));
    if (exclude) copy.querySelectorAll(exclude).forEach((node) => node.remove());
    // With a callout go its comment sign and the space before it, which would undo a backslash.
    const lines = copy.textContent
      .split("\n")
      .map((line) => line.replace(/(\s+(#|\/\/))?\s*\0[\0\s]*$/, "").replaceAll("\0", ""));
    const first = lines.find((line) => /^\s*[^\s#]/.test(line)) ?? "";
    const isShell = SHELL.test(block.closest("[class*=highlight-]")?.className ?? "highlight-none");
    const isSession = PROMPT.test(first) || (isShell && lines.some((line) => line.startsWith("$ ")));
    return (isSession ? commands(lines.map((line) => line.replace(/\\\s+$/, "\\"))) : lines).join("\n");
  }

  // Before the button's own handler, which copies whatever its target holds.
  const holder = Object.assign(document.createElement("pre"), { id: "docweir-copy", hidden: true });
  addEventListener(
    "click",
    ({ target }) => {
      const button = target.closest?.("button.copybtn");
      if (!button) return;
      button.dataset.block ??= button.dataset.clipboardTarget;
      holder.textContent = textOf(document.querySelector(button.dataset.block));
      document.body.append(holder);
      button.dataset.clipboardTarget = `#${holder.id}`;
    },
    { capture: true },
  );
})();
