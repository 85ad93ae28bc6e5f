/* Runs a command line in a job, as clients do, and then ends all that is still in the job. */

#include <stdlib.h>
#include <windows.h>

int main(void) {
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits = {0};
    limits.BasicLimitInformation.LimitFlags = getenv("JOB_LETS_OUT") ? JOB_OBJECT_LIMIT_BREAKAWAY_OK : 0;
    HANDLE job = CreateJobObjectA(NULL, NULL);
    SetInformationJobObject(job, JobObjectExtendedLimitInformation, &limits, sizeof limits);

    STARTUPINFOA startup = {sizeof startup};
    PROCESS_INFORMATION process;
    if (!CreateProcessA(NULL, getenv("JOB_COMMAND"), NULL, NULL, TRUE, CREATE_SUSPENDED, NULL, NULL, &startup, &process))
        return 100;
    if (!AssignProcessToJobObject(job, process.hProcess))
        return 101;
    ResumeThread(process.hThread);
    WaitForSingleObject(process.hProcess, INFINITE);
    DWORD status;
    GetExitCodeProcess(process.hProcess, &status);
    TerminateJobObject(job, 1);
    return status;
}
