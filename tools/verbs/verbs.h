#pragma once

#include "tools/command_line.h"
#include "tools/failure.h"

namespace zebra::cli {

ExitCode run_close(CommandLine& line);
ExitCode run_create(CommandLine& line);
ExitCode run_drop(CommandLine& line);
ExitCode run_drop_group(CommandLine& line);
ExitCode run_drop_part(CommandLine& line);
ExitCode run_export(CommandLine& line);
ExitCode run_get(CommandLine& line);
ExitCode run_head(CommandLine& line);
ExitCode run_import(CommandLine& line);
ExitCode run_info(CommandLine& line);
ExitCode run_insert(CommandLine& line);
ExitCode run_merge(CommandLine& line);
ExitCode run_meta_drop(CommandLine& line);
ExitCode run_meta_get(CommandLine& line);
ExitCode run_meta_list(CommandLine& line);
ExitCode run_meta_put(CommandLine& line);
ExitCode run_salvage(CommandLine& line);
ExitCode run_scan(CommandLine& line);
ExitCode run_schema(CommandLine& line);
ExitCode run_serve(CommandLine& line);
ExitCode run_verify(CommandLine& line);

}  // namespace zebra::cli
