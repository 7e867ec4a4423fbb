/** One use of a tool, as Claude Code's model asks for it. */
export interface Call {
  readonly tool: string;
  readonly input: Readonly<Record<string, unknown>>;
}

export function bashCall(command: string): Call {
  return { tool: "Bash", input: { command } };
}

export function textInput(call: Call, key: string): string | undefined {
  const value = call.input[key];
  return typeof value === "string" ? value : undefined;
}

/** The file that a file tool reads or changes. */
export function fileOf(call: Call): string | undefined {
  return textInput(call, "file_path") ?? textInput(call, "notebook_path");
}

/** The command, path or URL that a call is about. */
export function subjectOf(call: Call): string | undefined {
  return textInput(call, "command") ?? fileOf(call) ?? textInput(call, "url") ?? textInput(call, "path");
}

export function leavesSandbox(call: Call): boolean {
  return call.input["dangerouslyDisableSandbox"] === true;
}

/** A call on one line, as people would name it: the command itself, or `Read /etc/hosts`. */
export function describeCall(call: Call): string {
  const subject = subjectOf(call);
  if (subject === undefined) return call.tool;
  if (leavesSandbox(call)) return `${subject}  # dangerouslyDisableSandbox`;
  return call.tool === "Bash" ? subject : `${call.tool} ${subject}`;
}
