#nullable enable
using System;
using System.Collections.Generic;

namespace Match3.Client
{
    /// <summary>
    /// Who is playing. A guest's token may be the only way into their account, so it is dropped only if they sign out
    /// or delete the account. One that another replaces goes to <see cref="EarlierTokens"/>.
    /// </summary>
    public sealed class Account
    {
        // An earlier token comes only of the player's own choice to be another. Past this many, the oldest goes.
        private const int MaxEarlierTokens = 20;
        private const string TokenKey = "token";
        private const string EarlierKey = "earlier-tokens";
        private const string GuestKey = "guest-key";

        private readonly Match3Client client;
        private readonly Link link;
        private readonly Requests requests;
        private readonly Saves saves;
        private readonly List<string> earlier;
        private string? stored;
        private string? guestKey;
        private Request? makingGuest;
        private bool wantsLink;

        internal Account(Match3Client client, Link link, Requests requests, Saves saves)
        {
            (this.client, this.link, this.requests, this.saves) = (client, link, requests, saves);
            requests.Token = stored = saves.Load(TokenKey);
            guestKey = saves.Load(GuestKey);
            earlier = new List<string>(saves.LoadLines(EarlierKey));
        }

        /// <summary>The secret that signs the player in, or null.</summary>
        public string? Token => requests.Token;

        /// <summary>Null until the server has said.</summary>
        public string? PlayerId { get; internal set; }

        /// <summary>
        /// Those of the accounts that this device was in before, newest first, for <see cref="SwitchTo"/>.
        /// </summary>
        public IReadOnlyList<string> EarlierTokens => earlier;

        /// <summary>
        /// Signs in with a provider's ID token, which is linked to the present player if it is new. If it has another
        /// account, the call fails with a <see cref="Match3Exception.Choice"/>: ask the player, and call it again.
        /// </summary>
        public Call<SignInResponse> SignIn(string idToken, Keep keep = Keep.Unspecified)
        {
            var body = new SignInRequest { IdToken = idToken, Keep = keep };
            return SignInBy(new Request("POST", "/api/v1/sign-in", requests.HasPlayer, body));
        }

        /// <summary>Signs in with a recovery code.</summary>
        public Call<SignInResponse> Recover(string code) =>
            SignInBy(new Request("POST", "/api/v1/recoveries", false, new RecoverRequest { Code = code }));

        /// <summary>Takes an account over from another device, with the transfer code that was made there.</summary>
        public Call<SignInResponse> Transfer(string code) =>
            SignInBy(new Request("POST", "/api/v1/transfers", false, new RedeemTransferCodeRequest { Code = code }));

        /// <summary>Goes on as the owner of this token, which is stored.</summary>
        public void SwitchTo(string token) => Become(Checked(token), null);

        /// <summary>Goes on as a new guest, as after the server has refused the token.</summary>
        public void StartOver() => Become(null, null);

        /// <summary>Disconnects, ends the token and forgets it. The next Connect makes a new guest.</summary>
        public Call<EmptyAnswer> SignOut() => End(new Request("POST", "/api/v1/me/sign-out", true), _ => true);

        /// <summary>Disconnects, and deletes the account for good.</summary>
        public Call<EmptyAnswer> Delete() =>
            End(new Request("DELETE", "/api/v1/me", true), failure => failure.OfRepeat);

        internal void Borrow(string token)
        {
            requests.Token = Checked(token);
            StopMakingGuest();
        }

        internal void Connect()
        {
            wantsLink = true;
            if (Token != null) link.Connect(Token);
            else if (makingGuest == null) MakeGuest();
        }

        internal void Disconnect()
        {
            wantsLink = false;
            link.Stop();
        }

        /// <summary>It goes into a header and a line of the store.</summary>
        private static bool IsToken(string? text) =>
            !string.IsNullOrEmpty(text) && Array.TrueForAll(text!.ToCharArray(), each => each is > ' ' and <= '~');

        private static string Checked(string token) =>
            IsToken(token) ? token : throw new ArgumentException("a token is ASCII with no spaces", nameof(token));

        /// <summary>A CreateGuestResponse has the same two fields.</summary>
        private static SignInResponse ReadSignIn(byte[] body)
        {
            SignInResponse answer = Requests.Parse(SignInResponse.FieldType, body);
            Malformed.Unless(IsToken(answer.Token), "it has no token");
            return answer;
        }

        private void MakeGuest()
        {
            // With the same key, a lost answer or a restart gives the same guest.
            if (guestKey == null) saves.Save(GuestKey, guestKey = Secrets.NewRequestKey());
            makingGuest = new Request("POST", "/api/v1/guests", false, new CreateGuestRequest { RequestKey = guestKey })
            {
                IsPersistent = true,
                Succeed = body =>
                {
                    SignInResponse guest = ReadSignIn(body);
                    Become(guest.Token, guest.PlayerId);
                },
                Fail = failure =>
                {
                    StopMakingGuest();
                    requests.Report(failure);
                },
            };
            requests.AwaitsToken = true;
            requests.Add(makingGuest);
        }

        private void StopMakingGuest()
        {
            if (makingGuest != null) requests.Remove(makingGuest);
            makingGuest = null;
            requests.AwaitsToken = false;
        }

        private Call<SignInResponse> SignInBy(Request request) => requests.Send(request, body =>
        {
            SignInResponse answer = ReadSignIn(body);
            if (IsToken(answer.OtherToken)) KeepEarlier(answer.OtherToken);
            Become(answer.Token, answer.PlayerId);
            return answer;
        });

        private void Become(string? token, string? playerId)
        {
            StopMakingGuest();
            bool isAnother = Token != null && token != Token && (playerId == null || playerId != PlayerId);
            if (isAnother)
            {
                client.Lobby.StopWaiting();
                client.Leave();
                link.Stop();
            }
            if (stored != null && stored != token) KeepEarlier(stored);
            if (token != stored) saves.Save(TokenKey, token);
            if (token != null && earlier.Remove(token)) SaveEarlier();
            if (guestKey != null) saves.Save(GuestKey, guestKey = null);
            PlayerId = playerId ?? (token == Token ? PlayerId : null);
            requests.Token = stored = token;
            if (wantsLink) Connect();
        }

        private void KeepEarlier(string token)
        {
            earlier.Remove(token);
            earlier.Insert(0, token);
            if (earlier.Count > MaxEarlierTokens) earlier.RemoveAt(MaxEarlierTokens);
            SaveEarlier();
        }

        private void SaveEarlier() => saves.Save(EarlierKey, string.Join("\n", earlier));

        /// <param name="request">It ends the token that it is sent with.</param>
        /// <param name="isDoneAlready">Whether the token being refused means that there is nothing left to do.</param>
        private Call<EmptyAnswer> End(Request request, Predicate<Match3Exception> isDoneAlready)
        {
            Disconnect();
            Call<EmptyAnswer> call = requests.NewCall<EmptyAnswer>();
            request.Succeed = body => Done(Requests.Parse(EmptyAnswer.FieldType, body));
            request.Fail = failure =>
            {
                if (failure.Code == ErrorCode.Unauthenticated && isDoneAlready(failure)) Done(new EmptyAnswer());
                else call.Fail(failure);
            };
            requests.Add(request);
            return call;

            void Done(EmptyAnswer answer)
            {
                if (request.Token == stored) saves.Save(TokenKey, stored = null);
                // After a backend's token, the device's own guest is next.
                if (request.Token == Token) Become(stored, null);
                call.Succeed(answer);
            }
        }
    }
}
