#nullable enable
using System.Threading.Tasks;

namespace Match3.Client
{
    internal static class Tasks
    {
        /// <summary>Keeps a failure that no longer matters from being reported as an unobserved exception.</summary>
        public static void Abandon(Task? task)
        {
            if (task == null || task.Status == TaskStatus.RanToCompletion) return;
            const TaskContinuationOptions OnFailure =
                TaskContinuationOptions.OnlyOnFaulted | TaskContinuationOptions.ExecuteSynchronously;
            task.ContinueWith(failed => failed.Exception, default, OnFailure, TaskScheduler.Default);
        }
    }
}
