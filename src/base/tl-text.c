#include "base/tl-text.h"

static bool
find_word (const char *text, const char *words, bool whole)
{
  for (const char *word = words; *word != '\0';)
    {
      const size_t length = strcspn (word, " ");

      for (const char *at = text; *at != '\0'; at++)
        if (g_ascii_tolower (*at) == *word && (at == text || !g_ascii_isalnum (at[-1]))
            && g_ascii_strncasecmp (at, word, length) == 0
            && !(whole && g_ascii_isalnum (at[length])))
          return true;
      word += length + (word[length] == ' ');
    }
  return false;
}

bool
tl_text_has_stem (const char *text, const char *words)
{
  return find_word (text, words, false);
}

bool
tl_text_has_word (const char *text, const char *words)
{
  return find_word (text, words, true);
}

char *
tl_text_one_line (const char *text)
{
  GString *line = g_string_new (NULL);

  for (const char *at = text; *at != '\0'; at = g_utf8_next_char (at))
    {
      const gunichar c = g_utf8_get_char (at);

      g_string_append_unichar (line, g_unichar_iscntrl (c) || c == 0x2028 || c == 0x2029 ? ' ' : c);
    }
  return g_string_free (line, FALSE);
}

char *
tl_text_shorten (const char *text, int most)
{
  g_autofree char *line = tl_text_one_line (text);
  g_autofree char *start =
      g_utf8_strlen (line, -1) > most ? g_utf8_substring (line, 0, most - 1) : NULL;

  return start != NULL ? g_strconcat (start, "…", NULL) : g_steal_pointer (&line);
}
