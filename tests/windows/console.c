/* Usage: console.exe COMMAND WORDS
 *
 * Runs a command in a new console, as a double click does. Fails unless the screen then shows the
 * words, and no escape code that Windows would have drawn as text. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>

static void require(BOOL is_so, const char *complaint) {
  if (!is_so) {
    fprintf(stderr, "console: %s\n", complaint);
    exit(1);
  }
}

static DWORD run(char *command, DWORD flags, HANDLE output) {
  STARTUPINFOA start = {
      .cb = sizeof start, .dwFlags = STARTF_USESTDHANDLES, .hStdOutput = output, .hStdError = output};
  PROCESS_INFORMATION child;
  DWORD code;
  require(CreateProcessA(NULL, command, NULL, NULL, TRUE, flags, NULL, NULL, &start, &child),
          "the command did not start");
  WaitForSingleObject(child.hProcess, INFINITE);
  GetExitCodeProcess(child.hProcess, &code);
  return code;
}

int main(int count, char **arguments) {
  require(count >= 3, "give a command, and words that it prints");
  if (count == 3) {
    /* Start again in a console that needs no display. */
    char again[4096];
    snprintf(again, sizeof again, "%s --inside", GetCommandLineA());
    return (int)run(again, CREATE_NO_WINDOW, GetStdHandle(STD_ERROR_HANDLE));
  }

  SECURITY_ATTRIBUTES inherited = {.nLength = sizeof inherited, .bInheritHandle = TRUE};
  HANDLE console = CreateFileA("CONOUT$", GENERIC_READ | GENERIC_WRITE,
                               FILE_SHARE_READ | FILE_SHARE_WRITE, &inherited, OPEN_EXISTING, 0, NULL);
  require(SetConsoleMode(console, ENABLE_PROCESSED_OUTPUT | ENABLE_WRAP_AT_EOL_OUTPUT),
          "there is no console");
  run(arguments[1], 0, console);

  static char screen[1 << 16];
  DWORD mode, length;
  require(GetConsoleMode(console, &mode) &&
              ReadConsoleOutputCharacterA(console, screen, sizeof screen - 1, (COORD){0, 0}, &length),
          "the screen cannot be read");
  require(strstr(screen, arguments[2]) != NULL, "the words are not on the screen");
  /* Wine keeps the codes on its screen even in the mode in which Windows obeys them. */
  require(mode & ENABLE_VIRTUAL_TERMINAL_PROCESSING || !strchr(screen, '\033'),
          "escape codes are shown raw");
  return 0;
}
