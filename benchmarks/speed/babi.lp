% bAbI for clingo. Each part is given only to the stories whose questions need it.

%% places
moved(X,T) :- put(X,_,T).
moved(X,T) :- drop(X,_,T).
moved(X,T) :- either(X,_,T).
in(X,C,T+1) :- put(X,C,T).
in(X,P,T+1) :- drop(X,A,T), in(A,P,T).
in(X,C,T+1) :- in(X,C,T), not moved(X,T), not absent(X,C,T), not last(T).
at(X,P,T) :- in(X,P,T), place(P).
at(X,P,T) :- in(X,A,T), in(A,P,T).
ans(Q,P) :- where(Q,X,T), at(X,P,T).

%% before
entered(X,P,B,T) :- before(_,X,P,_), at(X,P,T), at(X,B,T-1), B != P.
ans(Q,B) :- before(Q,X,P,H), T = #max{ S : entered(X,P,_,S), S <= H }, entered(X,P,B,T).

%% is_in
perhaps(X,C,T+1) :- either(X,C,T).
perhaps(X,C,T+1) :- perhaps(X,C,T), not moved(X,T), not last(T).
ans(Q,yes) :- is_in(Q,X,P,T), at(X,P,T).
ans(Q,maybe) :- is_in(Q,X,P,T), perhaps(X,P,T).
ans(Q,no) :- is_in(Q,X,P,T), not at(X,P,T), not perhaps(X,P,T).

%% holds
ans(Q,X) :- holds(Q,A,T), in(X,A,T).

%% gifts
fit(Q,T) :- gift(Q,_,X,A,B,H), gave(Y,C,D,T), T < H, X = (Y;any), A = (C;any), B = (D;any).
latest(Q,T) :- gift(Q,_,_,_,_,_), T = #max{ S : fit(Q,S) }.
ans(Q,X) :- gift(Q,subject,_,_,_,_), latest(Q,T), gave(X,_,_,T).
ans(Q,A) :- gift(Q,agent,_,_,_,_), latest(Q,T), gave(_,A,_,T).
ans(Q,B) :- gift(Q,object,_,_,_,_), latest(Q,T), gave(_,_,B,T).

%% map
link(B,A,X,Y) :- lies(A,B,X,Y).
link(A,B,-X,-Y) :- lies(A,B,X,Y).
ans(Q,A) :- next(Q,B,X,Y), link(B,A,X,Y).

%% grid
at(Q,B,0,0) :- offset(Q,_,B).
at(Q,A,X+U,Y+V) :- at(Q,B,X,Y), link(B,A,U,V), |X+U| < 99, |Y+V| < 99.
ans(Q,(X,Y)) :- offset(Q,A,_), at(Q,A,X,Y).

%% route
walk(Q,A,none,0) :- route(Q,A,_).
walk(Q,C,B,N+1) :- walk(Q,B,A,N), link(B,C,_,_), C != A, N < 4.
back(Q,B,N) :- route(Q,_,B), walk(Q,B,_,N).
back(Q,A,N-1) :- back(Q,B,N), walk(Q,B,A,N).
ans(Q,(N,X,Y)) :- back(Q,B,N), walk(Q,B,A,N), link(A,B,X,Y).

%% sizes
bigger(A,C) :- bigger(A,B), bigger(B,C).
ans(Q,yes) :- compare(Q,A,B), bigger(A,B).
ans(Q,no) :- compare(Q,A,B), bigger(B,A).

%% fears
ans(Q,F) :- fear(Q,X), kind(X,K,_), afraid(K,F).

%% colours
peer(Q,Y,T) :- colour(Q,X), kind(X,K,_), kind(Y,K,T), is(Y,_).
ans(Q,C) :- colour(Q,_), T = #max{ S : peer(Q,_,S) }, peer(Q,Y,T), is(Y,C).

%% motives
ans(Q,S) :- why(Q,X), is(X,S).
ans(Q,P) :- will(Q,X), is(X,S), wants(S,P).
