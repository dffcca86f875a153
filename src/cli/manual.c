/* A program for contributors: prints the pages in docs/ that the option table gives. */
#include <stdio.h>
#include <string.h>

#include "cli/build/project_schema.h"
#include "cli/help.h"

int main(int count, char **arguments)
{
    if (count == 2 && strcmp(arguments[1], "man") == 0) {
        print_man_page();
    } else if (count == 2 && strcmp(arguments[1], "markdown") == 0) {
        print_markdown_options();
    } else if (count == 2 && strcmp(arguments[1], "schema") == 0) {
        if (!print_project_schema())
            return 1;
    } else {
        (void)fprintf(stderr, "usage: texbake-manual man|markdown|schema\n");
        return 2;
    }
    return fflush(stdout) != 0;
}
