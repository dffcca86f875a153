/* Reads the files and directories that --strings names. */
#ifndef TXB_JOB_STRING_TABLES_H
#define TXB_JOB_STRING_TABLES_H

#include "catalog/catalog.h"
#include "job/job.h"

/* Merges them into a finished catalog, in the job's scratch memory. */
bool txb_job_read_tables(texbake_job *job, txb_catalog *catalog);

#endif
