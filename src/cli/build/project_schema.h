#ifndef TXB_CLI_BUILD_PROJECT_SCHEMA_H
#define TXB_CLI_BUILD_PROJECT_SCHEMA_H

/* Prints the JSON Schema of a project file, made from the option table. False if memory ran out. */
bool print_project_schema(void);

#endif
