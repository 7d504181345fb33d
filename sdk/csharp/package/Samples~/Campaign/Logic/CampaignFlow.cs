#nullable enable
using Match3.Client;

namespace Match3.Sample
{
    /// <summary>Leads from one level of the campaign to the next, and says what the player should be told.</summary>
    public sealed class CampaignFlow
    {
        private readonly Match3Client client;
        private bool asked;
        private CloseCode? stopped;
        private string problem = "";

        public CampaignFlow(Match3Client client)
        {
            this.client = client;
            client.Connected += Resume;
            client.JoinRefused += refused => problem = refused.Error?.Message ?? "The game cannot be joined";
            client.Stopped += (code, error) => (stopped, problem) = (code, error?.Message ?? code.ToString());
        }

        /// <summary>Empty while the player is playing. Otherwise, a tap should go to <see cref="Confirm"/>.</summary>
        public string Prompt => client.Game switch
        {
            _ when problem.Length > 0 => problem,
            _ when !client.IsOnline => "Connecting",
            null => "Loading",
            { Result: { Verdict: Verdict.Won } } => "You won! Tap for the next level",
            { IsOver: true } => "You lost. Tap to try again",
            { State: { ContinueOffer: not null } } => "Out of moves. Tap to give up",
            _ => "",
        };

        public void Confirm()
        {
            bool wasStuck = problem.Length > 0;
            problem = "";
            // The server does not know the token, as after its data was wiped.
            if (stopped == CloseCode.Unauthenticated) StartOver();
            else if (stopped != null) client.Connect();
            else if (wasStuck || client.Game is { IsOver: true }) PlayNext();
            else if (client.Game?.State.ContinueOffer != null) client.Resign();
            stopped = null;
        }

        /// <summary>A game that the last run of the app left unfinished comes first.</summary>
        private void Resume(Welcome welcome)
        {
            if (asked) return;
            asked = true;
            UnfinishedGame? left = welcome.Unfinished.Find(game => game.Mode == Mode.Campaign);
            if (left != null) client.Join(left.GameId);
            else PlayNext();
        }

        private void StartOver()
        {
            asked = false;
            client.Account.StartOver();
        }

        private void PlayNext()
        {
            client.Leave();
            client.Play(Mode.Campaign).Then(_ => { }, failure => problem = failure.Message);
        }
    }
}
